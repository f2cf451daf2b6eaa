package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** Gives the keys of a configuration their meaning, those of Hyppopy's older layouts included. */
final class ConfigurationReader {

    private static final List<String> KEYS = List.of(
            "hyperparameter",
            "solver",
            "max_iterations",
            "seed",
            "maximize",
            "time_budget",
            "timeout",
            "target_loss",
            "try_first",
            "settings",
            "output_dir");
    private static final List<String> PARAMETER_KEYS = List.of("domain", "data", "type", "frequency");
    private static final List<String> OLD_SECTIONS = List.of("solver", "solver_plugin", "custom");
    private static final List<String> OLD_SOLVER_KEYS = List.of("max_iterations", "use_plugin", "output_dir");
    private static final Map<String, String> OLD_NAMES =
            Map.of("use_plugin", "solver", "use_solver", "solver", "max_iterations", "max_iterations");

    private final Setting root;
    private final Map<String, Setting> keys;
    private final List<String> ignored = new ArrayList<>();

    private ConfigurationReader(Setting root) {
        this.root = root;
        this.keys = new HashMap<>(root.entries(KEYS, ""));
    }

    static SweepConfiguration read(String source, String text) {
        return new ConfigurationReader(Setting.root(source, text)).read();
    }

    private SweepConfiguration read() {
        if (keys.containsKey("output_dir")) {
            ignored.add("output_dir");
        }
        Setting old = keys.get("settings");
        if (old != null) {
            old.entries(OLD_SECTIONS, "settings: ").forEach(this::adoptOldSection);
        }
        SweepConfiguration.Builder builder = SweepConfiguration.builder(space());
        set(builder, "solver", (b, value) -> b.solver(value.text()));
        set(builder, "max_iterations", (b, value) -> b.maxIterations(value.count()));
        set(builder, "seed", (b, value) -> b.seed(value.whole()));
        set(builder, "maximize", (b, value) -> b.maximize(value.flag()));
        set(builder, "time_budget", (b, value) -> b.timeBudget(value.time()));
        set(builder, "timeout", (b, value) -> b.timeout(value.time()));
        set(builder, "target_loss", (b, value) -> b.targetLoss(value.number()));
        set(builder, "try_first", ConfigurationReader::addFirstPoints);
        if (!ignored.isEmpty()) {
            builder.notice(root.source() + ": ignoring " + String.join(", ", ignored));
        }
        return builder.build();
    }

    private void set(
            SweepConfiguration.Builder builder,
            String key,
            BiFunction<SweepConfiguration.Builder, Setting, SweepConfiguration.Builder> setter) {
        Setting value = keys.get(key);
        if (value != null) {
            value.locate(() -> setter.apply(builder, value));
        }
    }

    private void adoptOldSection(String section, Setting settings) {
        boolean custom = section.equals("custom");
        String path = "settings." + section;
        (custom ? settings.entries() : settings.entries(OLD_SOLVER_KEYS, path + ": ")).forEach((key, value) -> {
            String name = OLD_NAMES.get(key);
            if (name == null || (custom && !key.equals("use_solver"))) {
                ignored.add(path + "." + key);
                return;
            }
            Setting other = keys.putIfAbsent(name, value);
            if (other != null && !other.text().equals(value.text())) {
                throw value.refusal(path + "." + key + " is " + value.text() + ", but line " + other.line() + " says "
                        + other.text() + "; keep one");
            }
        });
    }

    private SearchSpace space() {
        Setting section = keys.get("hyperparameter");
        if (section == null) {
            throw root.refusal("the key hyperparameter, which lists the parameters, is missing or empty");
        }
        List<Parameter> parameters = new ArrayList<>();
        section.entries().forEach((name, value) -> parameters.add(value.locate(() -> parameter(name, value))));
        return section.locate(() -> new SearchSpace(parameters));
    }

    private static Parameter parameter(String name, Setting declaration) {
        String prefix = "parameter " + name + ": ";
        Map<String, Setting> fields = declaration.entries(PARAMETER_KEYS, prefix);
        Setting domain = fields.get("domain");
        Setting data = fields.get("data");
        if (domain == null || data == null) {
            throw declaration.refusal(prefix + (domain == null ? "domain" : "data") + " is missing");
        }
        Setting type = fields.get("type");
        Setting frequency = fields.get("frequency");
        List<?> values = data.elements().stream().map(Setting::text).toList();
        if (type == null) {
            List<Object> inferred =
                    data.elements().stream().map(Setting::inferred).toList();
            values = inferred.stream().anyMatch(String.class::isInstance) ? values : inferred;
        }
        return Parameter.of(
                name,
                word(domain),
                type == null ? null : word(type),
                values,
                frequency == null ? null : frequency.count());
    }

    private static String word(Setting setting) {
        return setting.text().strip().toLowerCase(Locale.ROOT);
    }

    private static SweepConfiguration.Builder addFirstPoints(SweepConfiguration.Builder builder, Setting points) {
        for (Setting point : points.elements()) {
            Map<String, String> values = new LinkedHashMap<>();
            point.entries().forEach((name, value) -> values.put(name, value.text()));
            point.locate(() -> builder.tryFirst(values));
        }
        return builder;
    }
}
