package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Axis;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Domain;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.space.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads a configuration's parameters and requirements.
 *
 * @param keys those of the whole configuration
 * @param notices takes what the user should know
 * @param refusalsOutsideGrid takes what only a grid may have
 */
record SpaceReader(Map<String, ConfigurationNode> keys, List<String> notices, List<String> refusalsOutsideGrid) {

    private static final List<String> PARAMETER_KEYS = List.of("domain", "data", "type", "frequency", "step", "when");

    SearchSpace read(ConfigurationNode section) {
        SearchSpace.Builder builder = SearchSpace.builder();
        section.entries().forEach((name, value) -> value.locate(() -> add(name, value, builder)));
        SearchSpace space = section.locate(builder::build);
        section.entries().forEach((name, value) -> noteDoubts(space, name, value.entries(PARAMETER_KEYS, "")));
        ConfigurationNode require = keys.get("require");
        if (require == null) {
            return space;
        }
        require.oneOrMore().forEach(expression -> builder.require(expression.text()));
        return require.locate(builder::build);
    }

    private SearchSpace.Builder add(String name, ConfigurationNode declaration, SearchSpace.Builder space) {
        String prefix = "parameter " + name + ": ";
        Parameter parameter = parameter(name, declaration);
        space.add(parameter);
        Map<String, ConfigurationNode> fields = declaration.entries(PARAMETER_KEYS, prefix);
        ConfigurationNode step = fields.get("step");
        if (step != null) {
            if (parameter instanceof Choice) {
                throw step.refusal(prefix + "choices have no step");
            }
            space.step(step.number());
        }
        ConfigurationNode when = fields.get("when");
        if (when != null) {
            when.entries().forEach((parent, wanted) -> {
                if (wanted.isMapping()) {
                    ConfigurationNode.Interval interval = wanted.interval(prefix + "when: ");
                    space.whenBetween(parent, interval.min(), interval.max());
                } else {
                    space.when(
                            parent,
                            wanted.oneOrMore().stream()
                                    .map(ConfigurationNode::choice)
                                    .toArray());
                }
            });
        }
        return space;
    }

    /** A step that misses the upper bound, and two values of a number that look like its bounds. */
    private void noteDoubts(SearchSpace space, String name, Map<String, ConfigurationNode> fields) {
        int index = space.names().indexOf(name);
        ConfigurationNode step = fields.get("step");
        if (step != null && space.parameters().get(index) instanceof Range range) {
            Axis axis = space.axes().get(index);
            if (axis.value(axis.size() - 1) instanceof Number last && last.doubleValue() != range.high()) {
                notice(step, "parameter " + name + ": steps count from the lower bound, so its last value is " + last);
            }
        }
        ConfigurationNode when = fields.get("when");
        (when == null ? Map.<String, ConfigurationNode>of() : when.entries()).forEach((parent, wanted) -> {
            if (!wanted.isMapping()
                    && wanted.oneOrMore().size() == 2
                    && space.parameters().get(space.names().indexOf(parent)) instanceof Range) {
                notice(
                        wanted,
                        "parameter " + name + ": when lists just two values of " + parent
                                + "; a range is written {min: 2, max: 5}");
            }
        });
    }

    private Parameter parameter(String name, ConfigurationNode declaration) {
        String prefix = "parameter " + name + ": ";
        Map<String, ConfigurationNode> fields = declaration.entries(PARAMETER_KEYS, prefix);
        ConfigurationNode domain = fields.get("domain");
        ConfigurationNode data = fields.get("data");
        if (domain == null || data == null) {
            throw declaration.refusal(prefix + (domain == null ? "domain" : "data") + " is missing");
        }
        ConfigurationNode type = fields.get("type");
        ConfigurationNode frequency = fields.get("frequency");
        String typeName = type == null ? null : word(type);
        boolean categorical = word(domain).equals(Domain.CATEGORICAL.toString());
        boolean ownTypes = categorical && (typeName == null || typeName.equals(ValueType.ANY.toString()));
        // A declared float keeps its digits too.
        boolean floats = categorical && ValueType.FLOAT.toString().equals(typeName);
        List<?> values = data.elements().stream()
                .map(element -> ownTypes || (floats && element.isSingle()) ? element.choice() : element.text())
                .toList();
        Parameter parameter =
                Parameter.of(name, word(domain), typeName, values, frequency == null ? null : frequency.count());
        data.splitNumber()
                .ifPresent(
                        pair -> notice(data, prefix + pair + " is read as two values; write a number without commas"));
        if (parameter.type() == ValueType.INT) {
            data.elements().stream()
                    .filter(ConfigurationNode::mayMarkThousands)
                    .forEach(
                            number -> notice(number, prefix + "the point in " + number.text() + " is a decimal point"));
        }
        if (categorical) {
            checkChoices(parameter, data, ownTypes);
            if (frequency != null) {
                notice(frequency, prefix + "ignoring frequency, since a grid tries every choice");
            }
        } else if (values.size() == 3) {
            checkGridSize((Range) parameter, data, frequency != null);
        }
        return parameter;
    }

    private void checkChoices(Parameter parameter, ConfigurationNode data, boolean ownTypes) {
        String prefix = "parameter " + parameter.name() + ": ";
        if (parameter.size() < data.elements().size()) {
            notice(data, prefix + "a choice that is listed twice counts once, which leaves " + parameter.size());
        }
        Stream<ConfigurationNode> untyped = ownTypes ? data.elements().stream() : Stream.empty();
        List<String> doubtful = untyped.flatMap(ConfigurationNode::doubtfulText)
                .distinct()
                .limit(5)
                .toList();
        if (!doubtful.isEmpty()) {
            notice(
                    data,
                    prefix + "passing on as text: " + String.join(", ", doubtful)
                            + "; put quotes around text, and write other values like 1000, -0.5, true, null or [1, 2]");
        }
    }

    /** A third number after the bounds is a grid's size, or a slip such as 1,200. */
    private void checkGridSize(Range range, ConfigurationNode data, boolean hasFrequency) {
        String third = "parameter " + range.name() + ": the third element of data, "
                + data.elements().get(2).text();
        if (hasFrequency || range.low() == range.high()) {
            notice(
                    data,
                    third + ", is ignored, since " + (hasFrequency ? "there is a frequency" : "the bounds are equal"));
        }
        ConfigurationNode solver = keys.get("solver");
        boolean meant = data.isSingle() || keys.containsKey("settings") || (solver != null && isGrid(solver));
        if (!meant) {
            refusalsOutsideGrid.add(
                    data.remark(third + ", would be a grid's size, but the solver is not grid; give just the two"
                            + " bounds, without commas inside a number"));
        }
    }

    private static boolean isGrid(ConfigurationNode solver) {
        return solver.locate(() -> Solvers.named(solver.text())).name().equals(Solvers.GRID);
    }

    private void notice(ConfigurationNode place, String words) {
        notices.add(place.remark(words));
    }

    private static String word(ConfigurationNode setting) {
        return setting.text().strip().toLowerCase(Locale.ROOT);
    }
}
