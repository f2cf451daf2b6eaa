package io.github.camelmpi.rank.program;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads what a program offers as its result. */
final class Results {

    private static final int LONGEST_NUMBER = 100;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d{1,4})?");

    private Results() {}

    /** One line of JSON. A lone number may also be as C, Python or bc prints it: nan, -inf, .5, +1. */
    static byte[] parse(byte[] text) throws Json.Malformed {
        try {
            return Json.compact(text);
        } catch (Json.Malformed e) {
            if (text.length > LONGEST_NUMBER) {
                throw e;
            }
            String word = new String(text, StandardCharsets.UTF_8).strip().toLowerCase(Locale.ROOT);
            return switch (word) {
                case "nan", "-nan" -> Json.write(Double.NaN);
                case "inf", "+inf" -> Json.write(Double.POSITIVE_INFINITY);
                case "-inf" -> Json.write(Double.NEGATIVE_INFINITY);
                default -> {
                    if (!NUMBER.matcher(word).matches()) {
                        throw e;
                    }
                    yield Json.write(new BigDecimal(word));
                }
            };
        }
    }

    /** The result in a line of output. Should it be none, {@code role} says which line it is, before the advice. */
    static byte[] parse(Lines.Line line, String role, String advice, Child child) {
        if (line.cut()) {
            throw child.failure("printed " + role + " longer than the limit of " + (Lines.RESULT_BYTES >> 20) + " MiB");
        }
        try {
            return parse(line.bytes());
        } catch (Json.Malformed e) {
            throw child.failure(
                    "printed " + role + " that is not JSON: " + ProgramException.excerpt(line.text()) + advice);
        }
    }
}
