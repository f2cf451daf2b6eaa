package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.Frame;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the ranks' notices, each subject once in a world's life, and remembers the first that spoils results. */
final class NoticeLog {

    private static final Logger LOG = LoggerFactory.getLogger(NoticeLog.class);

    private final Set<String> subjects = new HashSet<>();
    private final AtomicReference<@Nullable String> spoiled = new AtomicReference<>();

    /** On the world's loop. */
    void add(Frame.Notice notice) {
        if (!subjects.add(notice.subject())) {
            return;
        }
        if (notice.spoilsResults()) {
            spoiled.compareAndSet(null, notice.text());
            LOG.error("{}", notice.text());
        } else {
            LOG.warn("{}", notice.text());
        }
    }

    /** Any thread. */
    Optional<String> takeSpoiled() {
        return Optional.ofNullable(spoiled.getAndSet(null));
    }
}
