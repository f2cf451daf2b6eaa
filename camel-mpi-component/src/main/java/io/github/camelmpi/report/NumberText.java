package io.github.camelmpi.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers for the eye, the same in every locale. */
public final class NumberText {
    private NumberText() {}

    public static String rounded(double value, MathContext digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(digits).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -3 && exponent < 6
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** A count with its thousands marked. */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
