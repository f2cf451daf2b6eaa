package io.github.camelmpi.sweep;

import java.time.Duration;
import java.util.function.Consumer;

/** What the world's threads hand to a sweep's own. */
sealed interface TrialEvent permits TrialEvent.Report, TrialOutcome {

    /** @param stop tells the trial to stop, and gives it that long */
    record Report(int trial, long step, double loss, Consumer<Duration> stop) implements TrialEvent {}
}
