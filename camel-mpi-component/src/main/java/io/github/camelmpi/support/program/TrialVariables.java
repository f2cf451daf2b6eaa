package io.github.camelmpi.support.program;

import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The task variables that describe a sweep's trial. Users write their names in command lines and in tasks. */
public final class TrialVariables {

    public static final String NUMBER = "trial";
    public static final String FOLDER = "trial_dir";
    public static final String SEED = "seed";

    /** The parameters that are inactive in this trial, as a JSON list. */
    private static final String INACTIVE = "inactive";

    /** After a trial's folder, it names the file in which a rank says why the sweep's results may be wrong. */
    public static final String UNTRUSTED_SUFFIX = ".untrusted";

    /** Names the stage of a pipeline that a task runs as. Such a program need print no result. */
    public static final String STAGE = "pipeline_stage";

    /** The exchange property through which a pipeline changes a stage's {@code TaskSpec}: a {@code UnaryOperator}. */
    public static final String STAGE_PROPERTY = "CamelMpiStage";

    private TrialVariables() {}

    public static Map<String, String> of(int trial, int seed, Optional<Path> folder, List<String> inactive) {
        Map<String, String> variables =
                new HashMap<>(Map.of(NUMBER, Integer.toString(trial), SEED, Integer.toString(seed)));
        folder.ifPresent(path -> variables.put(FOLDER, path.toString()));
        if (!inactive.isEmpty()) {
            variables.put(INACTIVE, new JsonWriter(Object::toString).argument(inactive));
        }
        return variables;
    }

    public static List<?> inactive(Map<String, String> variables) {
        String json = isTrial(variables) ? variables.get(INACTIVE) : null;
        return json != null && JsonReader.read(json.getBytes(StandardCharsets.UTF_8)) instanceof List<?> names
                ? names
                : List.of();
    }

    public static boolean isTrial(Map<String, String> variables) {
        return variables.containsKey(NUMBER);
    }

    /** The folder for the run's own files, if it has one. */
    public static Optional<Path> folder(Map<String, String> variables) {
        return Optional.ofNullable(variables.get(FOLDER)).map(Path::of);
    }
}
