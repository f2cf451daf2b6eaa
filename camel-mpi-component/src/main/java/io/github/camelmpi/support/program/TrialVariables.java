package io.github.camelmpi.support.program;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The task variables that describe a sweep's trial. Users write their names in command lines and in tasks. */
public final class TrialVariables {

    public static final String NUMBER = "trial";
    public static final String FOLDER = "trial_dir";

    /** After a trial's folder, it names the file in which a rank says why the sweep's results may be wrong. */
    public static final String UNTRUSTED_SUFFIX = ".untrusted";

    private TrialVariables() {}

    public static Map<String, String> of(int trial, Optional<Path> folder) {
        String number = Integer.toString(trial);
        return folder.map(path -> Map.of(NUMBER, number, FOLDER, path.toString()))
                .orElseGet(() -> Map.of(NUMBER, number));
    }

    public static boolean isTrial(Map<String, String> variables) {
        return variables.containsKey(NUMBER);
    }

    /** The folder for the run's own files, if it has one. */
    public static Optional<Path> folder(Map<String, String> variables) {
        return Optional.ofNullable(variables.get(FOLDER)).map(Path::of);
    }
}
