package io.github.camelmpi.wire.frame;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The programs that a rank offers as tasks.
 *
 * @param commands a command line for each name
 * @param persistent the names of those that start once per rank
 * @param answerPipe whether those answer in a pipe of their own
 * @param resultRegex what picks the result from a one-shot program's output
 * @param keepLauncherEnvironment whether they see the launcher's variables
 * @param deviceVariable the variable that names their device
 * @param environment variables that they get, and that the rank's own process lacks
 * @param directory the host's working directory, where they run
 */
public record ProgramSettings(
        Map<String, String> commands,
        List<String> persistent,
        boolean answerPipe,
        @Nullable String resultRegex,
        boolean keepLauncherEnvironment,
        String deviceVariable,
        Map<String, String> environment,
        String directory) {}
