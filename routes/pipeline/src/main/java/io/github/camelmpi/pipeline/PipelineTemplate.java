package io.github.camelmpi.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the route templates: which stages it runs, and what starts it. */
record PipelineTemplate(boolean sweeps, boolean exports, Trigger trigger) {

    enum Trigger {
        /** Any endpoint; by default once, when Camel starts. */
        ENDPOINT("", null, "from"),
        SCHEDULE("-scheduled", "cron", "timeZone"),
        FILE("-on-file", "inbox", "include");

        private final String suffix;
        private final @Nullable String required;
        private final String optional;

        Trigger(String suffix, @Nullable String required, String optional) {
            this.suffix = suffix;
            this.required = required;
            this.optional = optional;
        }
    }

    static List<PipelineTemplate> all() {
        List<PipelineTemplate> all = new ArrayList<>();
        for (Trigger trigger : Trigger.values()) {
            all.add(new PipelineTemplate(true, false, trigger));
            all.add(new PipelineTemplate(false, true, trigger));
            all.add(new PipelineTemplate(true, true, trigger));
        }
        return all;
    }

    String id() {
        return "mpi" + (sweeps ? "-sweep" : "") + (exports ? "-export" : "") + trigger.suffix;
    }

    /** The parameter that names the first stage's input, and whose place an arriving file takes. */
    String input() {
        return sweeps ? "config" : "electrodes";
    }

    List<String> required() {
        List<String> names = new ArrayList<>(Stream.ofNullable(trigger.required).toList());
        names.add("runs");
        if (sweeps) {
            names.add("task");
        }
        if (trigger != Trigger.FILE) {
            names.add(input());
        }
        return names;
    }

    List<String> optional() {
        List<String> names = new ArrayList<>(List.of(trigger.optional, "to", "communicator", "mpiComponent"));
        if (sweeps) {
            names.addAll(List.of("sweepOptions", "stages"));
        }
        if (exports) {
            names.addAll(List.of("circuit", "cells", "segments", "nodeSet", "exportOptions", "fetch"));
        }
        if (sweeps && exports) {
            names.addAll(List.of("electrodesFrom", "tensors"));
        }
        return names;
    }
}
