package io.github.camelmpi.sweep.config;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ScalarLiteral;
import io.github.camelmpi.sweep.value.UnknownName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a configuration, and where it stands. Scalars stay text until a key says what they are, so {@code "3"} is
 * a count, while the choices {@code no} and {@code 1.10} remain as they were typed. YAML never constructs an object.
 *
 * @param name what messages call it
 * @param line the line of its key, from 1
 */
record ConfigurationNode(String source, String name, int line, Node node) {

    /** Two bounds, of which one may be infinite. */
    record Interval(double min, double max) {}

    /** A refusal that names its line already. */
    private static final class LocatedException extends InvalidInputException {
        LocatedException(String message) {
            super(message);
        }
    }

    /** The whole of a YAML or JSON text. */
    static ConfigurationNode root(String source, String text) {
        // JSON is YAML but for its tabs, and those can only stand between its tokens.
        String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
        try {
            Node node = StrictYaml.compose(yaml);
            if (node == null) {
                throw new InvalidInputException(source + " is empty, expected a sweep's configuration");
            }
            return new ConfigurationNode(source, "the configuration", 1, node);
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : e.getContext() + ", ";
            throw new InvalidInputException(
                    source + " line " + (e.getProblemMark().getLine() + 1) + ": " + context + e.getProblem()
                            + likelyCause(text),
                    e);
        } catch (YAMLException e) {
            throw new InvalidInputException(source + " is neither YAML nor JSON: " + e.getMessage(), e);
        }
    }

    /** What YAML's own messages do not name. */
    private static String likelyCause(String text) {
        if (text.contains(":\u00A0")) {
            return "; a no-break space follows a colon, where an ordinary one must";
        }
        return text.lines().anyMatch(line -> line.strip().startsWith("//")) ? "; a comment begins with #, not //" : "";
    }

    /** Its keys and their values, in order. A key without a value counts as absent unless it is asked for here. */
    Map<String, ConfigurationNode> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw expected("keys with values");
        }
        Map<String, ConfigurationNode> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            int keyLine = entry.getKeyNode().getStartMark().getLine() + 1;
            String key = new ConfigurationNode(source, "a key", keyLine, entry.getKeyNode())
                    .text()
                    .strip();
            ConfigurationNode value = new ConfigurationNode(source, key, keyLine, entry.getValueNode());
            if (entries.put(key, value) != null) {
                throw value.refusal(key + " is given twice");
            }
        }
        return entries;
    }

    /** As {@link #entries()}, refusing other keys and leaving out those without a value. */
    Map<String, ConfigurationNode> entries(List<String> known, String prefix) {
        Map<String, ConfigurationNode> entries = entries();
        entries.forEach((key, value) -> {
            if (!known.contains(key)) {
                throw value.refusal(prefix + UnknownName.message("key", key, known));
            }
        });
        entries.values().removeIf(value -> value.node.getTag().equals(Tag.NULL));
        entries.replaceAll((key, value) -> new ConfigurationNode(source, prefix + key, value.line, value.node));
        return entries;
    }

    /** Its elements. Hyppopy's older files hold a list as one string. */
    List<ConfigurationNode> elements() {
        Node list = node;
        if (node instanceof ScalarNode && text().strip().startsWith("[")) {
            try {
                list = StrictYaml.compose(text());
            } catch (YAMLException e) {
                throw expected(
                        "a list such as [1, 12]" + (e instanceof MarkedYAMLException at ? ": " + at.getProblem() : ""));
            }
        }
        if (!(list instanceof SequenceNode sequence)) {
            throw expected("a list in square brackets");
        }
        List<ConfigurationNode> elements = new ArrayList<>();
        for (Node element : sequence.getValue()) {
            int at = node instanceof SequenceNode ? element.getStartMark().getLine() + 1 : line;
            elements.add(new ConfigurationNode(source, name + " element " + (elements.size() + 1), at, element));
        }
        return elements;
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw expected("a single value");
        }
        return scalar.getValue();
    }

    /** It as a choice: a list, a map, or a single value whose text a declared type may read. */
    @Nullable
    Object choice() {
        return node instanceof ScalarNode ? new ScalarLiteral(text(), untyped()) : untyped();
    }

    private @Nullable Object untyped() {
        if (node instanceof SequenceNode) {
            return elements().stream().map(ConfigurationNode::untyped).toList();
        }
        if (node instanceof ScalarNode scalar) {
            try {
                return YamlScalars.value(scalar);
            } catch (IllegalArgumentException e) {
                throw expected(e.getMessage() + ", or quotes around it");
            }
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        entries().forEach((key, value) -> fields.put(key, value.untyped()));
        return fields;
    }

    /** The single values in it that count as text, although they may well be meant as something else. */
    Stream<String> doubtfulText() {
        if (node instanceof ScalarNode scalar) {
            return YamlScalars.doubtfulText(scalar).stream();
        }
        return (node instanceof SequenceNode ? elements() : entries().values())
                .stream().flatMap(ConfigurationNode::doubtfulText);
    }

    /** Two of its elements that read like one number, such as 1,200 or 0,5 in a list whose other commas have a space. */
    Optional<String> splitNumber() {
        List<ConfigurationNode> elements = elements();
        List<String> touching = new ArrayList<>();
        for (int i = 1; i < elements.size(); i++) {
            Node before = elements.get(i - 1).node;
            Node after = elements.get(i).node;
            if (after.getStartMark().getIndex() == before.getEndMark().getIndex() + 1) {
                touching.add(
                        before instanceof ScalarNode first && first.isPlain() && after instanceof ScalarNode second
                                ? first.getValue() + "," + second.getValue()
                                : "");
            }
        }
        return touching.stream()
                .filter(pair -> touching.size() < elements.size() - 1 && pair.matches("-?\\d+,\\d+"))
                .findFirst();
    }

    /** Its elements, or itself if it is a single value. */
    List<ConfigurationNode> oneOrMore() {
        return isSingle() ? List.of(this) : elements();
    }

    Interval interval(String prefix) {
        Map<String, ConfigurationNode> bounds = isMapping() ? entries(List.of("min", "max"), prefix) : Map.of();
        ConfigurationNode min = bounds.get("min");
        ConfigurationNode max = bounds.get("max");
        Interval interval = new Interval(
                min == null ? Double.NEGATIVE_INFINITY : min.number(),
                max == null ? Double.POSITIVE_INFINITY : max.number());
        if (bounds.isEmpty() || interval.min() > interval.max()) {
            throw refusal(prefix + "expected {max: X}, {min: X}, or both with the min below the max");
        }
        return interval;
    }

    Direction direction() {
        return switch (text().strip().toLowerCase(Locale.ROOT)) {
            case "minimize", "minimise", "min" -> Direction.MINIMIZE;
            case "maximize", "maximise", "max" -> Direction.MAXIMIZE;
            default -> throw expected("minimize or maximize");
        };
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    boolean isSingle() {
        return node instanceof ScalarNode;
    }

    /** Whether it is a number such as 2.048 or 1.000, whose point may well mark thousands. */
    boolean mayMarkThousands() {
        return text().strip().matches("-?[1-9]\\d{0,2}\\.\\d{3}");
    }

    long whole() {
        if (mayMarkThousands()) {
            throw expected("a whole number, without a point");
        }
        try {
            return ChoiceForms.parse(text()).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw expected("a whole number");
        }
    }

    int count() {
        if (whole() != (int) whole()) {
            throw expected("at most " + Integer.MAX_VALUE);
        }
        return (int) whole();
    }

    double number() {
        try {
            return ChoiceForms.parse(text()).doubleValue();
        } catch (NumberFormatException e) {
            throw expected("a number");
        }
    }

    boolean flag() {
        return switch (text().strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw expected("true or false");
        };
    }

    Duration time() {
        try {
            return Durations.parse(text());
        } catch (InvalidInputException e) {
            throw expected(Durations.EXAMPLES);
        }
    }

    /** Runs a check that knows nothing of files, and adds this place to its refusal. */
    <T> T locate(Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidInputException e) {
            throw e instanceof LocatedException ? e : refusal(String.valueOf(e.getMessage()));
        }
    }

    InvalidInputException refusal(String reason) {
        return new LocatedException(remark(reason));
    }

    /** Words about it, after its place. */
    String remark(String words) {
        return source + " line " + line + ": " + words;
    }

    private InvalidInputException expected(String what) {
        String found = node instanceof SequenceNode ? "a list" : "a mapping";
        if (node instanceof ScalarNode scalar) {
            String text = scalar.getValue();
            found = '"' + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + '"';
        }
        return refusal(name + " is " + found + ", expected " + what);
    }
}
