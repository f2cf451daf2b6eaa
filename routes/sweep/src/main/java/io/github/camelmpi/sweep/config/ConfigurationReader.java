package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Domain;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.space.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the keys of a configuration their meaning, those of Hyppopy's older layouts included. */
final class ConfigurationReader {

    /** A key whose value goes to the builder. */
    private record Key(
            String name,
            BiFunction<SweepConfiguration.Builder, ConfigurationNode, SweepConfiguration.Builder> setter) {}

    private static final List<Key> OPTIONS = List.of(
            new Key("solver", (builder, value) -> builder.solver(value.text())),
            new Key("max_iterations", (builder, value) -> builder.maxIterations(value.count())),
            new Key("seed", (builder, value) -> builder.seed(value.whole())),
            new Key("maximize", (builder, value) -> builder.maximize(value.flag())),
            new Key("time_budget", (builder, value) -> builder.timeBudget(value.time())),
            new Key("timeout", (builder, value) -> builder.timeout(value.time())),
            new Key("target_loss", (builder, value) -> builder.targetLoss(value.number())),
            new Key("try_first", ConfigurationReader::addFirstPoints));
    private static final List<String> PARAMETER_KEYS = List.of("domain", "data", "type", "frequency");
    private static final List<String> OLD_SECTIONS = List.of("solver", "solver_plugin", "custom");
    private static final List<String> OLD_SOLVER_KEYS = List.of("max_iterations", "use_plugin", "output_dir");
    private static final Map<String, String> OLD_NAMES =
            Map.of("use_plugin", "solver", "use_solver", "solver", "max_iterations", "max_iterations");

    private final ConfigurationNode root;
    private final Map<String, ConfigurationNode> keys;
    private final List<String> ignored = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final List<String> refusalsOutsideGrid = new ArrayList<>();

    private ConfigurationReader(ConfigurationNode root) {
        this.root = root;
        List<String> known = new ArrayList<>(List.of("hyperparameter", "settings", "output_dir"));
        known.addAll(1, OPTIONS.stream().map(Key::name).toList());
        this.keys = root.entries(known, "");
    }

    static SweepConfiguration read(String source, String text) {
        return new ConfigurationReader(ConfigurationNode.root(source, text)).read();
    }

    private SweepConfiguration read() {
        if (keys.containsKey("output_dir")) {
            ignored.add("output_dir");
        }
        ConfigurationNode old = keys.get("settings");
        if (old != null) {
            old.entries(OLD_SECTIONS, "settings: ").forEach(this::adoptOldSection);
        }
        SweepConfiguration.Builder builder = SweepConfiguration.builder(space());
        for (Key option : OPTIONS) {
            ConfigurationNode value = keys.get(option.name());
            if (value != null) {
                value.locate(() -> option.setter().apply(builder, value));
            }
        }
        if (!ignored.isEmpty()) {
            notices.add(root.source() + ": ignoring " + String.join(", ", ignored));
        }
        return builder.remarks(notices, refusalsOutsideGrid).build();
    }

    private void adoptOldSection(String section, ConfigurationNode settings) {
        boolean custom = section.equals("custom");
        String path = "settings." + section;
        (custom ? settings.entries() : settings.entries(OLD_SOLVER_KEYS, path + ": ")).forEach((key, value) -> {
            String name = OLD_NAMES.get(key);
            if (name == null || (custom && !key.equals("use_solver"))) {
                ignored.add(path + "." + key);
                return;
            }
            ConfigurationNode other = keys.putIfAbsent(name, value);
            if (other != null && !other.text().equals(value.text())) {
                throw value.refusal(path + "." + key + " is " + value.text() + ", but line " + other.line() + " says "
                        + other.text() + "; keep one");
            }
        });
    }

    private SearchSpace space() {
        ConfigurationNode section = keys.get("hyperparameter");
        if (section == null) {
            throw root.refusal("the key hyperparameter, which lists the parameters, is missing or empty");
        }
        List<Parameter> parameters = new ArrayList<>();
        section.entries().forEach((name, value) -> parameters.add(value.locate(() -> parameter(name, value))));
        return section.locate(() -> new SearchSpace(parameters));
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

    private static SweepConfiguration.Builder addFirstPoints(
            SweepConfiguration.Builder builder, ConfigurationNode points) {
        for (ConfigurationNode point : points.elements()) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            point.entries().forEach((name, value) -> values.put(name, value.choice()));
            point.locate(() -> builder.tryFirst(values));
        }
        return builder;
    }
}
