package io.github.camelmpi.sweep;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listener of a sweep that was given none: a line in the log now and then, when there is news. */
final class LoggedProgress implements SweepListener {

    private static final Logger LOG = LoggerFactory.getLogger(LoggedProgress.class);
    private static final long PAUSE = Duration.ofSeconds(30).toNanos();

    private final String task;
    private long loggedAt = System.nanoTime();
    private int loggedDone;

    LoggedProgress(String task) {
        this.task = task;
    }

    @Override
    public void progressed(SweepProgress progress) {
        long now = System.nanoTime();
        if (progress.done() != loggedDone && (progress.running() == 0 || now - loggedAt >= PAUSE)) {
            loggedAt = now;
            loggedDone = progress.done();
            LOG.info("Sweep of {}: {}", task, progress);
        }
    }
}
