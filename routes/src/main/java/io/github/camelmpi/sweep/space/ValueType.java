package io.github.camelmpi.sweep.space;

import java.math.BigDecimal;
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
    BOOL;

    /** The value in this type's own class, if it is such a value or the text of one. */
    Optional<Object> convert(Object value) {
        if (!(value instanceof Number || value instanceof CharSequence || value instanceof Boolean)) {
            return Optional.empty();
        }
        String text = value.toString();
        try {
            return switch (this) {
                case STR -> Optional.of(text);
                case INT -> Optional.of(new BigDecimal(text.strip()).longValueExact());
                case FLOAT -> {
                    // Through BigDecimal, so that there is no NaN, no "1f" and only one zero.
                    double number = new BigDecimal(text.strip()).doubleValue();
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
        };
    }

    /** The name in a configuration file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
