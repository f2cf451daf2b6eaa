package io.github.camelmpi.sweep.store;

import io.github.camelmpi.sweep.value.StoredResult;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bounds the heap that a sweep's results take: once its allowance is spent, large ones stay in the journal. */
final class ResultBudget {

    /** Up to this many bytes of JSON, a result takes about as much heap as the rest of its trial. */
    static final int SMALL = 1024;

    /** As objects, a result takes up to some twenty times as much as its JSON. */
    private static final int SHARE_OF_HEAP = 64;

    private final Path journal;
    private long allowance = Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP;

    ResultBudget(Path journal) {
        this.journal = journal;
    }

    /** What stands in for the result at this place in the journal, unless there is room for the result itself. */
    Optional<Map<String, @Nullable Object>> standIn(long offset, byte[] json) {
        if (json.length <= SMALL) {
            return Optional.empty();
        }
        allowance -= json.length;
        return allowance >= 0 ? Optional.empty() : Optional.of(new StoredResult(journal, offset, json));
    }
}
