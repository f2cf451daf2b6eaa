package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.value.ChoiceForms;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Says what a single value is when no type is declared: null, a boolean or a decimal number if it is written as one
 * without quotes, and otherwise text. So {@code no}, {@code 010} and {@code 12:30} are not false, 8 and 750.
 */
final class YamlScalars {

    private static final Resolver YAML = new Resolver();
    private static final Set<Tag> TYPED = Set.of(Tag.NULL, Tag.BOOL, Tag.INT, Tag.FLOAT);
    private static final Pattern WHOLE = Pattern.compile("[-+]?(0|[1-9]\\d*)");
    private static final Pattern FRACTION =
            Pattern.compile("[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,9})?");

    /** Python's words and tuples, numbers with other signs or separators, typographic quotes, JavaScript's comments. */
    private static final Pattern MEANT_OTHERWISE = Pattern.compile(
            "(?is)none|[-+]?(nan|inf|infinity)|(?=.*\\d)[-+−–.;'_\\d\\h]+([ed][-+−]?\\d+)?|\\([^)]*|[“”„‘’].*|/[/*] .*");

    private YamlScalars() {}

    /** @throws IllegalArgumentException if it is a number that is out of range */
    static @Nullable Object value(ScalarNode node) {
        String text = node.getValue();
        if (isDeclaredText(node)) {
            return text;
        }
        if (node.getTag().equals(Tag.NULL)) {
            return null;
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (!FRACTION.matcher(text).matches()) {
            return text;
        }
        if (text.length() > ChoiceForms.LONGEST_NUMBER) {
            throw new IllegalArgumentException("at most " + ChoiceForms.LONGEST_NUMBER + " digits");
        }
        boolean whole = WHOLE.matcher(text).matches() && !node.getTag().equals(Tag.FLOAT);
        return whole ? ChoiceForms.written(new BigInteger(text)) : fraction(text);
    }

    /** An exponent says nothing about the digits to pass on. */
    private static Number fraction(String text) {
        BigDecimal number = new BigDecimal(text);
        double nearest = number.doubleValue();
        if (!Double.isFinite(nearest) || (nearest == 0 && number.signum() != 0)) {
            throw new IllegalArgumentException("a number within the range of a 64-bit float");
        }
        return text.toLowerCase(Locale.ROOT).contains("e") && ChoiceForms.fitsDouble(number)
                ? Double.valueOf(nearest)
                : number;
    }

    /** Its text, if it is taken as text although its writer may well have meant something else. */
    static Optional<String> doubtfulText(ScalarNode node) {
        return Optional.of(node.getValue())
                .filter(text -> !isDeclaredText(node) && value(node) instanceof String)
                .filter(text -> TYPED.contains(node.getTag())
                        || MEANT_OTHERWISE.matcher(text).matches());
    }

    private static boolean isDeclaredText(ScalarNode node) {
        return node.getTag().equals(Tag.STR)
                && (!node.isPlain()
                        || !YAML.resolve(NodeId.scalar, node.getValue(), true).equals(Tag.STR));
    }
}
