package io.github.camelmpi.support;

import io.github.camelmpi.api.InvalidInputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write and read them: {@code 500ms}, {@code 30s}, {@code 1.5h}, {@code 1 h 30 min}. */
public final class Durations {

    /** What a refusal says it expected. */
    public static final String EXAMPLES = "a time such as 30s, 20m, 1.5h or 1h30m";

    private static final Pattern PART =
            Pattern.compile("\\G(\\d{1,3}(?: \\d{3}){1,5}|\\d+(?:\\.\\d+)?|\\.\\d+)\\h*([a-z]+)\\h*");

    /** No run lasts this long, and three times as long would overflow a count of nanoseconds. */
    private static final Duration FOREVER = Duration.ofDays(36_500);

    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Durations() {}

    /**
     * Reads numbers with units, or ISO 8601's {@code PT1H30M}. A number other than 0 needs its unit, since Camel would
     * read it as milliseconds and most people as seconds.
     *
     * @throws InvalidInputException quoting the text
     */
    public static Duration parse(String text) {
        String time = text.strip().toLowerCase(Locale.ROOT);
        if (time.equals("0")) {
            return Duration.ZERO;
        }
        try {
            Duration parsed = time.startsWith("p") ? Duration.parse(time) : sumOfParts(time, text);
            if (parsed.isNegative()) {
                throw refusal(text);
            }
            return parsed.compareTo(FOREVER) > 0 ? FOREVER : parsed;
        } catch (DateTimeParseException e) {
            throw refusal(text);
        }
    }

    private static Duration sumOfParts(String time, String text) {
        Matcher part = PART.matcher(time);
        double millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Double.parseDouble(part.group(1).replace(" ", "")) * millisPer(part.group(2), text);
            end = part.end();
        }
        if (end == 0 || end < time.length() || millis >= (double) Long.MAX_VALUE) {
            throw refusal(text);
        }
        return Duration.ofMillis(millis > 0 ? Math.max(1, Math.round(millis)) : 0);
    }

    private static double millisPer(String unit, String text) {
        return switch (unit) {
            case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> throw refusal(text);
        };
    }

    private static InvalidInputException refusal(String text) {
        return new InvalidInputException("\"" + text + "\" is not " + EXAMPLES);
    }

    /** A limit as it was set, such as {@code 0.25 s} or {@code 90 s}. */
    public static String exactSeconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }

    /** A time rounded to its one or two largest units, in a form that {@link #parse} reads. */
    public static String format(Duration time) {
        long seconds = time.toSeconds();
        if (seconds >= 3600) {
            return time.toHours() + " h" + (time.toMinutesPart() == 0 ? "" : " " + time.toMinutesPart() + " min");
        }
        if (seconds >= 60) {
            return time.toMinutes() + " min" + (time.toSecondsPart() == 0 ? "" : " " + time.toSecondsPart() + " s");
        }
        boolean inSeconds = seconds >= 1 || time.isZero();
        BigDecimal amount = BigDecimal.valueOf(time.toNanos(), inSeconds ? 9 : 6);
        return amount.round(THREE_DIGITS).stripTrailingZeros().toPlainString() + (inSeconds ? " s" : " ms");
    }
}
