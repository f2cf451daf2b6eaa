package io.github.camelmpi.weights.input.sonata;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.InputMessages;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** A file of node sets. An object's keys must all hold, any of a list of values may, and a list of names unites sets. */
public final class NodeSets {

    private static final int MAX_NESTING = 100;

    private final Path file;
    private final JsonNode sets;

    /** For each attribute that was asked for, whether any population has it. */
    private final Map<String, Boolean> attributes = new TreeMap<>();

    public NodeSets(Path file) {
        this.file = file;
        this.sets = JsonFile.object(file);
    }

    public boolean has(String name) {
        return sets.has(name);
    }

    public BitSet select(String name, NodeColumns nodes) {
        return select(name, nodes, new HashMap<>(), 0);
    }

    /** Refuses an attribute that none of the populations had, which is most likely misspelt. */
    public void requireKnownAttributes() {
        attributes.forEach((attribute, found) -> {
            if (!found) {
                throw new InvalidInputException(
                        file + ": no population has the attribute " + InputMessages.quote(attribute));
            }
        });
    }

    private BitSet select(String name, NodeColumns nodes, Map<String, BitSet> known, int depth) {
        JsonNode set = sets.path(name);
        if (known.containsKey(name)) {
            return known.get(name);
        } else if (depth > MAX_NESTING) {
            throw error(name, "it is part of itself");
        } else if (set.isMissingNode()) {
            throw new InvalidInputException(file + " has no node set " + InputMessages.quote(name) + ", only "
                    + InputMessages.list(
                            sets.properties().stream().map(Map.Entry::getKey).toList()));
        } else if (!set.isContainerNode()) {
            throw error(name, "expected an object, or a list of names");
        }
        BitSet chosen = new BitSet();
        if (set.isArray()) {
            set.forEach(member -> chosen.or(select(member.asText(), nodes, known, depth + 1)));
        } else {
            chosen.set(0, set.isEmpty() ? 0 : nodes.size());
            set.properties().forEach(rule -> chosen.and(matching(name, rule.getKey(), rule.getValue(), nodes)));
        }
        known.put(name, chosen);
        return chosen;
    }

    private BitSet matching(String set, String key, JsonNode rule, NodeColumns nodes) {
        List<JsonNode> values =
                rule.isArray() ? StreamSupport.stream(rule.spliterator(), false).toList() : List.of(rule);
        BitSet chosen = new BitSet();
        if (key.equals("population")) {
            chosen.set(0, texts(set, key, values).contains(nodes.name()) ? nodes.size() : 0);
        } else if (key.equals("node_id")) {
            for (JsonNode id : values) {
                if (!id.isIntegralNumber() || !id.canConvertToLong() || id.asLong() < 0) {
                    throw error(
                            set,
                            "node_id holds " + InputMessages.quote(id.toString()) + ", expected whole numbers from 0");
                } else if (id.asLong() < nodes.size()) {
                    chosen.set(id.asInt());
                }
            }
        } else {
            attributes.merge(key, nodes.has(key), Boolean::logicalOr);
            if (nodes.has(key) && nodes.isText(key)) {
                Predicate<String> test = rule.isObject() ? regex(set, key, rule) : texts(set, key, values)::contains;
                nodes.forEachText(key, (text, id) -> chosen.set(id, test.test(text)));
            } else if (nodes.has(key)) {
                DoublePredicate test = rule.isObject()
                        ? range(set, key, rule)
                        : values.stream().map(value -> number(set, key, value)).collect(Collectors.toSet())::contains;
                double[] numbers = nodes.numbers(key);
                IntStream.range(0, numbers.length)
                        .filter(id -> test.test(numbers[id]))
                        .forEach(chosen::set);
            }
        }
        return chosen;
    }

    private Set<String> texts(String set, String key, List<JsonNode> values) {
        if (!values.stream().allMatch(JsonNode::isTextual)) {
            throw error(set, key + " is text in the circuit, so its values need quotes");
        }
        return values.stream().map(JsonNode::asText).collect(Collectors.toSet());
    }

    private double number(String set, String key, JsonNode value) {
        if (!value.isNumber() && !value.isBoolean()) {
            throw error(
                    set,
                    key + " is a number in the circuit, but is compared with " + InputMessages.quote(value.asText()));
        }
        return value.asDouble();
    }

    private Predicate<String> regex(String set, String key, JsonNode rule) {
        if (rule.size() != 1 || !rule.path("$regex").isTextual()) {
            throw error(set, key + " is text, so its only operator is $regex");
        }
        try {
            return Pattern.compile(rule.path("$regex").asText()).asPredicate();
        } catch (PatternSyntaxException e) {
            throw error(set, "the $regex of " + key + " is wrong: " + e.getDescription());
        }
    }

    private DoublePredicate range(String set, String key, JsonNode rule) {
        DoublePredicate all = value -> true;
        for (Map.Entry<String, JsonNode> operator : rule.properties()) {
            double bound = number(set, key, operator.getValue());
            all = all.and(
                    switch (operator.getKey()) {
                        case "$gt" -> value -> value > bound;
                        case "$gte" -> value -> value >= bound;
                        case "$lt" -> value -> value < bound;
                        case "$lte" -> value -> value <= bound;
                        default ->
                            throw error(
                                    set,
                                    InputMessages.unexpected(
                                            "the operator", operator.getKey(), "$gt, $gte, $lt or $lte"));
                    });
        }
        return all;
    }

    private InvalidInputException error(String set, String problem) {
        return new InvalidInputException(file + ", node set " + InputMessages.quote(set) + ": " + problem);
    }
}
