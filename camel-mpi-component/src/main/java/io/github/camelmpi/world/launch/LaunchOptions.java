package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.allocate.HostList;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * What the user asks of mpirun or srun. It says nothing of this machine, so it can be sent to the one that launches.
 *
 * @param arguments the user's own, for the launcher
 * @param installation with the option {@code environment} as its only variables
 */
public record LaunchOptions(
        LauncherProgram program,
        @Nullable Integer ranks,
        @Nullable String devices,
        HostList hosts,
        String bindTo,
        List<String> arguments,
        InstallationOptions installation,
        @Nullable String sharedDirectory,
        @Nullable String heap,
        List<String> jvmOptions,
        Level logLevel) {

    public LaunchOptions {
        for (String argument : arguments) {
            if (argument.matches("--?(n|np|ntasks)(=.*)?|-n\\d+")) {
                throw new InvalidInputException("launcherArguments has " + argument + "; set ranks instead");
            }
        }
        if (!bindTo.matches("\\w\\S*")) {
            throw new InvalidInputException("bindTo is \"" + bindTo + "\", expected a word such as core or none");
        }
        installation.environment().forEach(CommandLines::checkVariable);
    }

    /** The layout on a machine with these variables and cores. */
    public JobLayout layout(Map<String, String> environment, int cores) {
        boolean mayLeave = program == LauncherProgram.SRUN || Mpirun.hasOwnHosts(arguments, environment);
        return JobLayout.of(Allocator.allocate(hosts, environment, cores), ranks, devices, mayLeave, environment);
    }

    /** The layout on this machine. */
    public JobLayout layout() {
        return layout(
                installation.withOwnEnvironment().environment(),
                Runtime.getRuntime().availableProcessors());
    }

    /** Where files go that the ranks' machines must see. */
    public Path sharedFolder() {
        return sharedDirectory == null
                ? installation.withOwnEnvironment().cache()
                : Path.of(sharedDirectory).toAbsolutePath();
    }

    /** The same, with another folder for those files. */
    public LaunchOptions sharing(Path folder) {
        return new LaunchOptions(
                program,
                ranks,
                devices,
                hosts,
                bindTo,
                arguments,
                installation,
                folder.toString(),
                heap,
                jvmOptions,
                logLevel);
    }

    /** Throws if the options of the ranks' JVMs are wrong. */
    public RankJvm jvm() {
        return new RankJvm(
                heap, jvmOptions, logLevel, installation.withOwnEnvironment().environment());
    }
}
