package io.github.camelmpi.cli;

import io.github.camelmpi.support.Durations;
import java.time.Duration;

/** Times as people write them: {@code 500ms}, {@code 30s}, {@code 1.5h}, {@code 1h30m}. */
final class Times {

    private Times() {}

    static Duration parse(String text) {
        return Durations.parse(text);
    }

    static String format(Duration time) {
        return Durations.format(time);
    }
}
