package io.github.camelmpi.world;

import io.github.camelmpi.support.concurrent.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One task on every rank of a group. Cancelling any of the futures cancels it on all of them.
 *
 * @param outcomes one future per rank, in the group's order
 * @param results the results in that order; if a rank failed, it fails with the first cause once all have ended
 */
public record GroupRun(List<CompletableFuture<Outcome>> outcomes, CompletableFuture<List<@Nullable Object>> results) {

    /** Waits for the results, and throws the first cause if a rank failed. An interrupt cancels the work. */
    public List<@Nullable Object> await() {
        return Futures.await(results);
    }
}
