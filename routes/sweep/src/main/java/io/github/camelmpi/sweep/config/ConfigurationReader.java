package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Constraint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
            new Key("pruner", (builder, value) -> builder.pruner(value.text())),
            new Key("max_steps", (builder, value) -> builder.maxSteps(value.whole())),
            new Key("grace_period", (builder, value) -> builder.gracePeriod(value.whole())),
            new Key("step_budget", (builder, value) -> builder.stepBudget(value.whole())),
            new Key("save_time", (builder, value) -> builder.saveTime(value.time())),
            new Key("objectives", ConfigurationReader::addObjectives),
            new Key("constraints", ConfigurationReader::addConstraints),
            new Key("confirm", (builder, value) -> builder.confirm(value.count())),
            new Key("leaders", (builder, value) -> builder.leaders(value.count())),
            new Key("try_first", ConfigurationReader::addFirstPoints));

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
        List<String> known = new ArrayList<>(List.of("hyperparameter", "require", "settings", "output_dir"));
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
        return new SpaceReader(keys, notices, refusalsOutsideGrid).read(section);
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

    private static SweepConfiguration.Builder addObjectives(
            SweepConfiguration.Builder builder, ConfigurationNode objectives) {
        objectives
                .entries()
                .forEach((field, direction) -> direction.locate(() -> builder.objective(field, direction.direction())));
        return builder;
    }

    private static SweepConfiguration.Builder addConstraints(
            SweepConfiguration.Builder builder, ConfigurationNode constraints) {
        constraints.entries().forEach((field, bounds) -> {
            ConfigurationNode.Interval interval = bounds.interval("constraint " + field + ": ");
            builder.constraint(new Constraint(field, interval.min(), interval.max()));
        });
        return builder;
    }
}
