package io.github.camelmpi.cli;

import io.github.camelmpi.api.InvalidInputException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write them: {@code 500ms}, {@code 30s}, {@code 1.5h}, {@code 1h30m}. */
final class Times {

    private static final Pattern PART = Pattern.compile("\\G(\\d+(?:\\.\\d+)?|\\.\\d+) ?(ms|min|s|m|h|d) ?");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Times() {}

    /** A number needs its unit, since Camel would read it as milliseconds and most people as seconds. */
    static Duration parse(String text) {
        String time = text.strip().toLowerCase(Locale.ROOT);
        if (time.equals("0")) {
            return Duration.ZERO;
        }
        Matcher part = PART.matcher(time);
        double millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 1L);
            end = part.end();
        }
        if (end == 0 || end < time.length()) {
            throw new InvalidInputException("\"" + text + "\" is not a time such as 500ms, 30s, 20m or 2h");
        }
        if (millis > LONGEST.toMillis()) {
            throw new InvalidInputException("\"" + text + "\" is longer than the limit of 100 years");
        }
        return Duration.ofMillis(millis > 0 ? Math.max(1, Math.round(millis)) : 0);
    }

    /** A rounded form for people to read, such as {@code 0.4 s} or {@code 2 h 05 min}. */
    static String format(Duration time) {
        if (time.toSeconds() < 60) {
            return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
        }
        if (time.toHours() < 1) {
            return String.format(Locale.ROOT, "%d min %02d s", time.toMinutes(), time.toSecondsPart());
        }
        return String.format(Locale.ROOT, "%d h %02d min", time.toHours(), time.toMinutesPart());
    }
}
