package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.UnknownName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.RouteTemplateContext;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.URISupport;

/** The values that a route gave its template's parameters. */
record TemplateArguments(PipelineTemplate template, Map<String, String> values) {

    /** Camel ignores a parameter that a template lacks, so a misspelt one is refused here. */
    static TemplateArguments of(CamelContext context, PipelineTemplate template, RouteTemplateContext given) {
        List<String> known = new ArrayList<>(template.required());
        known.addAll(template.optional());
        Map<String, String> values = new TreeMap<>();
        given.getParameters().forEach((key, value) -> {
            String name = StringHelper.dashToCamelCase(key);
            if (!known.contains(name)) {
                throw new InvalidInputException(template.id() + ": " + UnknownName.message("parameter", key, known));
            }
            if (value != null) {
                values.put(name, context.resolvePropertyPlaceholders(value.toString()));
            }
        });
        // Java takes a zone that it does not know for GMT.
        String zone = values.getOrDefault("timeZone", "GMT");
        if (!zone.equals("GMT") && TimeZone.getTimeZone(zone).getID().equals("GMT")) {
            throw new InvalidInputException(template.id() + ": timeZone is \"" + zone
                    + "\", expected a zone such as Europe/Zurich, UTC or GMT+2");
        }
        if (!values.getOrDefault("fetch", "true").matches("(?i)true|false")) {
            throw new InvalidInputException(
                    template.id() + ": fetch is \"" + values.get("fetch") + "\", expected true or false");
        }
        return new TemplateArguments(template, values);
    }

    String get(String name) {
        return Objects.requireNonNull(values.get(name), name);
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    Path runs() {
        return Path.of(get("runs")).toAbsolutePath();
    }

    /** The options that every stage's endpoint gets. */
    Map<String, Object> worldOptions() {
        Map<String, Object> options = new HashMap<>(values);
        options.keySet().retainAll(List.of("communicator", "mpiComponent"));
        return options;
    }

    /** What decides a run's results; what starts it, and who hears of it, does not. */
    Map<String, String> affectingResults() {
        Map<String, String> stages = new TreeMap<>(values);
        stages.keySet().removeAll(List.of("from", "cron", "timeZone", "inbox", "include", "to", "runs", "fetch"));
        stages.replaceAll((name, value) -> URISupport.sanitizeUri(value));
        return stages;
    }
}
