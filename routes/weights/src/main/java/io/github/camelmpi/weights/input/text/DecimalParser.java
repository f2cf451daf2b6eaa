package io.github.camelmpi.weights.input.text;

import com.fasterxml.jackson.core.io.NumberInput;
import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Reads the numbers of one file, with a decimal point or a decimal comma. A file that uses both is refused, since one
 * of them may group thousands.
 */
public final class DecimalParser {

    private static final Pattern COULD_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    /** Thousands and a decimal mark together, which leaves no doubt about either. */
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([.,'\\p{Z}])\\d{3}(\\1\\d{3}){0,4}(?!\\1)[.,]\\d+");

    /** A space or an apostrophe is never a decimal mark. */
    private static final Pattern GROUPED_WHOLE = Pattern.compile("[+-]?[1-9]\\d{0,2}(['\\p{Z}]\\d{3}){1,5}");

    private final Path file;
    private final char[] digits = new char[400];

    private long pointLine;
    private long commaLine;
    private boolean commaIsDecimal;
    private String firstWithComma = "";

    /** With {@code commaIsDecimal}, the file's form has already shown that "1,234" is not a thousand. */
    public DecimalParser(Path file, boolean commaIsDecimal) {
        this.file = file;
        this.commaIsDecimal = commaIsDecimal;
    }

    /** The finite number that the text spells, or NaN. */
    public double parse(String text, long line) {
        String plain = text.replace('\u2212', '-');
        if (GROUPED.matcher(plain).matches()) {
            int mark = Math.max(plain.lastIndexOf('.'), plain.lastIndexOf(','));
            plain = plain.substring(0, mark).replaceAll("[^\\d+-]", "") + plain.substring(mark);
        } else if (GROUPED_WHOLE.matcher(plain).matches()) {
            plain = plain.replaceAll("[^\\d+-]", "");
        }
        return parse(plain.toCharArray(), 0, plain.length(), line);
    }

    /** The finite number that the characters spell, or NaN. */
    double parse(char[] chars, int start, int end, long line) {
        int length = end - start;
        if (length == 0 || length > digits.length) {
            return Double.NaN;
        }
        char mark = 0;
        for (int i = 0; i < length; i++) {
            char c = chars[start + i];
            if (c < '0' || c > '9') {
                if (c == '.' || c == ',') {
                    mark = c;
                    c = '.';
                } else if (c != '-' && c != '+' && c != 'e' && c != 'E') {
                    return Double.NaN;
                }
            }
            digits[i] = c;
        }
        double value;
        try {
            value = NumberInput.parseDouble(digits, 0, length, true);
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
        if ((mark == '.' && pointLine == 0) || (mark == ',' && (commaLine == 0 || !commaIsDecimal))) {
            noteMark(mark, new String(chars, start, length), line);
        }
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private void noteMark(char mark, String text, long line) {
        if (mark == '.') {
            pointLine = line;
        } else {
            commaIsDecimal |= !COULD_BE_THOUSANDS.matcher(text).matches();
            if (commaLine == 0) {
                commaLine = line;
                firstWithComma = text;
            }
        }
        if (pointLine > 0 && commaLine > 0) {
            throw commaError("has a comma, but line " + pointLine
                    + " has a decimal point; use one decimal mark, and no thousands separator");
        }
    }

    /** Called once the whole file is read: refuses it if nothing showed what its commas mean. */
    public void requireUnambiguous() {
        if (commaLine > 0 && !commaIsDecimal) {
            throw commaError("could mean " + firstWithComma.replace(',', '.') + " or " + firstWithComma.replace(",", "")
                    + "; write it as one of those");
        }
    }

    private InvalidInputException commaError(String problem) {
        return InputMessages.error(file, commaLine, InputMessages.quote(firstWithComma) + " " + problem);
    }
}
