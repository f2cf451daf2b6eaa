package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds where a file says that its lengths are in a unit other than µm. */
public final class LengthUnits {

    private static final int ANY_CASE = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    private static final Pattern COLUMN = Pattern.compile(
            "((x|y|z|xyz|length|position|pos|coordinates?|coords?|spatial|space|si|radius|thickness)_?)?units?");

    /** A number is no unit of length: recordings call a neuron a unit. */
    private static final Pattern HARMLESS =
            Pattern.compile("|NA|[(\\[]?([uµμ]m|micro(n|meter|metre)s?)[)\\]]?|[+-]?[\\d.,]+", ANY_CASE);

    private static final Pattern MENTION = Pattern.compile(
            "(?<![\\p{L}/])([mcn]m|(milli|centi|nano)?met(er|re)s?|inch(es)?)(?![\\p{L}/])|(\\bin |units?\\W+|[(\\[])m\\b",
            ANY_CASE);

    private LengthUnits() {}

    /** Whether a column or a key of this name gives the unit of the lengths. */
    public static boolean isUnitColumn(String name) {
        return COLUMN.matcher(name).matches();
    }

    /** Refuses a value in such a column that names another unit. */
    public static void requireMicrometres(String column, String value, Function<String, InvalidInputException> error) {
        if (!HARMLESS.matcher(value).matches()) {
            throw error.apply(
                    column + " is " + InputMessages.quote(value) + ", but lengths must be in µm; convert them,"
                            + " or rename the column if it means something else");
        }
    }

    /** Whether free text, such as a title, speaks of another unit. */
    static boolean mentionsOther(String text) {
        return MENTION.matcher(text).find();
    }
}
