package io.github.camelmpi.rank.program;

import io.github.camelmpi.rank.program.output.EscapeSequenceFilter;
import io.github.camelmpi.support.json.JsonReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON as programs print it: perhaps in colours, and with the numbers of C, Fortran, Python and bc. */
final class PrintedJson {

    private static final int LONGEST = 1000;

    /** Fortran's exponent may start with D or Q, and loses its letter when it has three digits: 0.25-100. */
    private static final Pattern DECIMAL = Pattern.compile(
            "(?<sign>[+-]?)(?<digits>\\d+\\.?\\d*|\\.\\d+)" + "(?:(?<letter>[edq]?)(?<exponent>[+-]?\\d{1,5}))?");

    private static final Pattern HEXADECIMAL = Pattern.compile("[+-]?0x[\\da-f]+\\.?[\\da-f]*p[+-]?\\d{1,5}");
    private static final Pattern NAN = Pattern.compile("[+-]?nan([qs]|\\(\\w*\\))?");
    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?");
    private static final Pattern STRING_OR_WORD = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|[\\w.+-]+");

    private PrintedJson() {}

    /** The same value as one line of strict JSON. */
    static byte[] parse(byte[] text) throws JsonReader.Malformed {
        try {
            return JsonReader.compact(text);
        } catch (JsonReader.Malformed e) {
            // Latin-1 keeps every byte as it is.
            String plain = new String(EscapeSequenceFilter.strip(text), StandardCharsets.ISO_8859_1).strip();
            String json = plain.startsWith("[") || plain.startsWith("{")
                    ? within(plain)
                    : toJson(plain).orElse(plain);
            return JsonReader.compact(json.getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private static Optional<String> toJson(String printed) {
        if (printed.length() > LONGEST) {
            return Optional.empty();
        }
        String word = printed.toLowerCase(Locale.ROOT);
        if (NAN.matcher(word).matches()) {
            return Optional.of("NaN");
        }
        if (INFINITY.matcher(word).matches()) {
            return Optional.of(word.startsWith("-") ? "-Infinity" : "Infinity");
        }
        if (HEXADECIMAL.matcher(word).matches()) {
            return Optional.of(Double.toString(Double.parseDouble(word)));
        }
        Matcher number = DECIMAL.matcher(word);
        if (!number.matches() || !hasSoundExponent(number)) {
            return Optional.empty();
        }
        String exponent = number.group("exponent");
        return Optional.of((word.startsWith("-") ? "-" : "")
                + new BigDecimal(number.group("digits") + (exponent == null ? "" : "e" + exponent)));
    }

    /** The text of an array or an object, with such numbers in it respelled. */
    private static String within(String json) {
        return STRING_OR_WORD.matcher(json).replaceAll(match -> {
            String word = match.group();
            // The 000 of [1,000] is no number.
            return Matcher.quoteReplacement(
                    word.matches("0\\d+(\\.\\d*)?") ? word : toJson(word).orElse(word));
        });
    }

    /** A hash such as 12d3 and a range such as 10-100 are text. */
    private static boolean hasSoundExponent(Matcher number) {
        String exponent = number.group("exponent");
        if (exponent == null || number.group("letter").equals("e")) {
            return true;
        }
        boolean point = number.group("digits").contains(".");
        return number.group("letter").isEmpty()
                ? point && exponent.matches("[+-]\\d{3,4}")
                : point || exponent.matches("[+-].*");
    }
}
