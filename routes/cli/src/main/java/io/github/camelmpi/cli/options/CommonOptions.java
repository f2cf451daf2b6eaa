package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.input.ConfigFile;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that every command takes. */
@Command(sortOptions = false, sortSynopsis = false, abbreviateSynopsis = true)
public final class CommonOptions {

    @Option(
            names = "--ranks",
            paramLabel = "N",
            description = "How many ranks to run. Default: one per device, else the allocation's size, else the cores.")
    private @Nullable Integer ranks;

    @Option(
            names = "--launcher",
            paramLabel = "L",
            description = "mpirun (default), srun, sbatch, attached or embedded.")
    private @Nullable LauncherKind launcher;

    @Option(
            names = "--devices",
            paramLabel = "LIST",
            description = "Each machine's devices, dealt to its ranks: auto, or a list such as 0,1.")
    private @Nullable String devices;

    @Option(
            names = {"-p", "--property"},
            paramLabel = "KEY=VALUE",
            description = "Sets an option of the mpi component. May be repeated.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--config", paramLabel = "FILE", description = "Reads such options from a properties or YAML file.")
    private @Nullable Path config;

    @Option(
            names = {"-v", "--verbose"},
            description = "Shows the log and stack traces.")
    private boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public boolean verbose() {
        return verbose;
    }

    /** What the user chose. A flag overrides {@code -p}, which overrides the file. */
    public Settings settings() {
        Settings settings = new Settings();
        if (config != null) {
            ConfigFile.read(config).forEach((key, value) -> settings.set(key, value, config + ": "));
        }
        properties.forEach((key, value) -> settings.set(key, value, "-p "));
        if (ranks != null) {
            if (ranks < 1) {
                throw new InvalidInputException("--ranks is " + ranks + ", expected 1 or more");
            }
            settings.world().setRanks(ranks);
        }
        if (launcher != null) {
            settings.world().setLauncher(launcher);
        }
        if (devices != null) {
            settings.world().setDevices(devices);
        }
        return settings;
    }
}
