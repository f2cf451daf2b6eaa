package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.installation.InstallationOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What the options ask of mpirun or srun.
 *
 * @param arguments the user's own, for the launcher
 * @param usersVariables the names in the option {@code environment}
 * @param sharedDirectory where the launch's files go if other machines must see them
 */
public record LaunchRequest(
        LauncherProgram program,
        JobLayout layout,
        String bindTo,
        List<String> arguments,
        InstallationOptions installation,
        Set<String> usersVariables,
        Path sharedDirectory) {

    public LaunchRequest {
        for (String argument : arguments) {
            if (argument.matches("--?(n|np|ntasks)(=.*)?|-n\\d+")) {
                throw new InvalidInputException("launcherArguments has " + argument + "; set ranks instead");
            }
        }
        if (!bindTo.matches("\\w\\S*")) {
            throw new InvalidInputException("bindTo is \"" + bindTo + "\", expected a word such as core or none");
        }
    }
}
