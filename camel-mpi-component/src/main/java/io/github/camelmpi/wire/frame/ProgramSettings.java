package io.github.camelmpi.wire.frame;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The programs that a rank offers as tasks.
 *
 * @param problem a mistake in their options, which fails the launch
 * @param keepLauncherEnvironment whether they see the launcher's variables
 * @param deviceVariable the variable that names their device
 * @param environment variables that they get, and that the rank's own process lacks
 * @param directory where they run: the host's working directory, or if it is empty the rank's own
 * @param mpirun the option of that name
 */
public record ProgramSettings(
        List<ProgramSpec> specs,
        @Nullable String problem,
        boolean keepLauncherEnvironment,
        String deviceVariable,
        Map<String, String> environment,
        String directory,
        @Nullable String mpirun) {}
