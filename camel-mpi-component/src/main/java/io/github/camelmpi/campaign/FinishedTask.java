package io.github.camelmpi.campaign;

import io.github.camelmpi.world.Outcome;
import java.time.Instant;

/**
 * One finished task of a campaign, as a line of its journal has it.
 *
 * @param run the number of the run that finished it, from 1. With the outcome's index in that run, it finds its log.
 * @param input as JSON
 * @param rerun whether it says so little about the task that a later run tries that again
 */
record FinishedTask(String key, int run, byte[] input, Outcome outcome, Instant end, boolean rerun) {
    /** The outcome, for the input that now has that index. */
    Outcome outcomeAt(long index) {
        return withIndex(outcome, index);
    }

    static Outcome withIndex(Outcome outcome, long index) {
        return outcome instanceof Outcome.Failure it
                ? new Outcome.Failure(index, it.rank(), it.host(), it.attempt(), it.durationNanos(), it.error())
                : new Outcome.Success(
                        index,
                        outcome.rank(),
                        outcome.host(),
                        outcome.attempt(),
                        outcome.durationNanos(),
                        outcome.get(),
                        ((Outcome.Success) outcome).headers());
    }

    String error() {
        return outcome instanceof Outcome.Failure failure ? failure.reason() : "";
    }
}
