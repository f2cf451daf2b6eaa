package io.github.camelmpi.sweep.space;

import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ScalarLiteral;
import java.util.Locale;
import java.util.Optional;

/** What kind of value a parameter has. */
public enum ValueType {
    /** A finite {@link Double}. */
    FLOAT,
    /** A {@link Long}. */
    INT,
    /** A {@link String}. */
    STR,
    /** A {@link Boolean}. */
    BOOL,
    /**
     * Choices that each have their own type: one of the above, null, a list or a map. A number that a Long or a Double
     * cannot hold is a BigInteger or a BigDecimal, and so are all fractions if two differ only as 3.1 and 3.10 do.
     */
    ANY;

    /** The value in this type's own class, if it is such a value or the text of one. */
    Optional<Object> convert(Object value) {
        if (!(value instanceof Number
                || value instanceof CharSequence
                || value instanceof Boolean
                || value instanceof ScalarLiteral)) {
            return Optional.empty();
        }
        String text = value.toString();
        try {
            return switch (this) {
                case STR, ANY -> Optional.of(text);
                case INT -> Optional.of(ChoiceForms.parse(text).longValueExact());
                case FLOAT -> {
                    // Through BigDecimal, so that there is no NaN, no "1f" and only one zero.
                    double number = ChoiceForms.parse(text).doubleValue();
                    yield Double.isFinite(number) ? Optional.of(number) : Optional.empty();
                }
                case BOOL ->
                    switch (text.strip().toLowerCase(Locale.ROOT)) {
                        case "true", "1" -> Optional.of(true);
                        case "false", "0" -> Optional.of(false);
                        default -> Optional.empty();
                    };
            };
        } catch (NumberFormatException | ArithmeticException notOfThisType) {
            return Optional.empty();
        }
    }

    String description() {
        return switch (this) {
            case FLOAT -> "a finite number";
            case INT -> "a whole number";
            case STR -> "text";
            case BOOL -> "true or false";
            case ANY -> "a choice";
        };
    }

    /** The name in a configuration file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
