package io.github.camelmpi.pipeline;

import io.github.camelmpi.sweep.trial.Trial;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The best trial, as later stages are told of it. */
final class Winner {

    private Winner() {}

    /** Its {@code trial}, {@code loss} and parameters, and more fields. A parameter whose name is taken gets {@code parameter.} before it. */
    static Map<String, @Nullable Object> fields(Trial best, Map<String, Object> more) {
        Map<String, @Nullable Object> fields = new TreeMap<>(more);
        fields.put("trial", best.number());
        fields.put("loss", best.loss());
        best.parameters()
                .forEach((name, value) -> fields.put(fields.containsKey(name) ? "parameter." + name : name, value));
        return fields;
    }
}
