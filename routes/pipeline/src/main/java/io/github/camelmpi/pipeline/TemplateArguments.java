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
        checkTensors(template, values);
        return new TemplateArguments(template, values);
    }

    private static void checkTensors(PipelineTemplate template, Map<String, String> values) {
        String tensors = values.get("tensors");
        if (tensors == null) {
            return;
        }
        for (String other : List.of("circuit", "cells", "segments", "nodeSet", "electrodesFrom")) {
            if (values.containsKey(other)) {
                throw new InvalidInputException(template.id() + ": tensors contradicts " + other
                        + ": a run exports a model or a circuit's weights");
            }
        }
        if (tensors.isBlank()
                || Path.of(tensors).isAbsolute()
                || Path.of(tensors).normalize().startsWith("..")) {
            throw new InvalidInputException(template.id() + ": tensors is \"" + tensors
                    + "\", expected the name of a file in the best trial's folder, such as model.npz");
        }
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

    String mpiComponent() {
        return find("mpiComponent").orElse("mpi");
    }

    /** The options for a stage that is an endpoint of that component. */
    Map<String, Object> groupOptions() {
        Map<String, Object> options = worldOptions();
        options.remove("mpiComponent");
        return options;
    }
}
