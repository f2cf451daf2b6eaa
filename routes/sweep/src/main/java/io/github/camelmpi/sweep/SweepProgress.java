package io.github.camelmpi.sweep;

import io.github.camelmpi.support.Durations;
import io.github.camelmpi.sweep.report.ValueText;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Duration;
import java.util.Optional;

/**
 * How far a sweep has come.
 *
 * @param done finished trials, those of earlier runs included
 * @param total how many there will be, or 0 if only time will tell
 * @param failed those of the finished ones that failed or timed out
 * @param running trials in flight
 * @param best the best so far
 * @param timeLeft an estimate, once there is one
 */
public record SweepProgress(
        int done, long total, int failed, int running, Optional<Trial> best, Optional<Duration> timeLeft) {

    /** One line, such as {@code 37/100 trials, 2 failed, best 0.0132 (trial 17), 4 min 10 s left}. */
    @Override
    public String toString() {
        return done + (total > 0 ? "/" + total : "") + " trials, " + failed + " failed"
                + best.map(trial -> ", best " + ValueText.brief(trial.loss()) + " (trial " + trial.number() + ")")
                        .orElse("")
                + timeLeft.map(left -> ", " + Durations.format(Duration.ofSeconds(left.toSeconds() + 1)) + " left")
                        .orElse("");
    }
}
