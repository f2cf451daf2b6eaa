package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.log.LogRecord;
import io.github.camelmpi.world.allocate.Allocation;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.launch.CodeSnapshot;
import io.github.camelmpi.world.launch.ExternalLauncher;
import io.github.camelmpi.world.launch.FixedMachines;
import io.github.camelmpi.world.launch.JobLayout;
import io.github.camelmpi.world.launch.LaunchOptions;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.remote.RemoteCluster;
import io.github.camelmpi.world.remote.RemoteSettings;
import io.github.camelmpi.world.remote.SbatchOptions;
import io.github.camelmpi.world.remote.Staging;
import io.github.camelmpi.world.supervise.PoolPlan;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Decides from a world's options which jobs it has, and where their machines come from. Nothing is started yet. */
final class PoolPlans {

    private static final int MOST_RANKS = 1 << 24;

    private PoolPlans() {}

    /** @throws InvalidInputException if an option is wrong */
    static PoolPlan of(WorldConfiguration options, WorldSettings settings) {
        requirePositive("ranks", options.getRanks());
        requirePositive("ranksPerJob", options.getRanksPerJob());
        return switch (options.getLauncher()) {
            case MPIRUN, SRUN -> options.usesRemoteFiles() ? overSsh(options, settings) : here(options);
            case SBATCH -> batch(options, settings);
            case EMBEDDED -> embedded(options);
            case ATTACHED ->
                throw new InvalidInputException("launcher is attached, so every process must call "
                        + Attached.class.getName() + ".run, which gives rank 0 its world");
        };
    }

    private static PoolPlan here(LaunchConfiguration options) {
        LaunchOptions launch = Launchers.options(
                options,
                options.ranksFor(Launchers.options(options, options.getRanks()).layout()));
        JobLayout layout = launch.layout();
        List<RankRange> jobs = jobs(options, launch, layout);
        CodeSnapshot code =
                new CodeSnapshot(Launchers.classPath(options), layout.remote() ? launch.sharedFolder() : null);
        return PoolPlan.fixed(new FixedMachines(new ExternalLauncher(launch, layout, code, 0, LogRecord::log)), jobs);
    }

    private static PoolPlan embedded(LaunchConfiguration options) {
        if (options.usesRemoteFiles()) {
            throw new InvalidInputException(
                    "ssh and remoteDirectory do not go with launcher=embedded, whose ranks are threads of the host");
        }
        return onOne(Launchers.embedded(options), options);
    }

    static PoolPlan onOne(Launcher launcher, LaunchConfiguration options) {
        int ranksPerJob = Objects.requireNonNullElse(options.getRanksPerJob(), launcher.size());
        return PoolPlan.fixed(new FixedMachines(launcher), PoolPlan.split(launcher.size(), ranksPerJob));
    }

    /** The world's size is settled before the far side has been seen, so only the options may decide it. */
    private static PoolPlan overSsh(WorldConfiguration options, WorldSettings settings) {
        LaunchOptions given = Launchers.options(options, options.getRanks());
        String devices = Objects.requireNonNullElse(options.getDevices(), "");
        if (options.getRanks() == null && (devices.isBlank() ? given.hosts().isEmpty() : Devices.isAuto(devices))) {
            throw new InvalidInputException(
                    "with ssh, the number of ranks cannot be taken from this machine; set ranks, or launcher=sbatch for a cluster's queue");
        }
        Allocation hosts = Allocator.allocate(given.hosts(), Map.of(), 1);
        int ranks = options.ranksFor(JobLayout.of(hosts, options.getRanks(), devices, true, Map.of()));
        JobLayout layout = JobLayout.of(hosts, ranks, devices, true, Map.of());
        List<RankRange> jobs = given.hosts().isEmpty()
                ? PoolPlan.split(layout.size(), Objects.requireNonNullElse(options.getRanksPerJob(), layout.size()))
                : jobs(options, given, layout);
        return PoolPlan.fixed(cluster(options, settings, Launchers.options(options, layout.size()), null), jobs);
    }

    private static PoolPlan batch(WorldConfiguration options, WorldSettings settings) {
        requirePositive("maxJobs", options.getMaxJobs());
        if (options.getBatchLauncher() != LauncherKind.MPIRUN && options.getBatchLauncher() != LauncherKind.SRUN) {
            throw new InvalidInputException("batchLauncher is "
                    + options.getBatchLauncher().name().toLowerCase(Locale.ROOT) + ", expected mpirun or srun");
        }
        SbatchOptions sbatch = new SbatchOptions(options.getSbatch());
        Integer ranks = options.getRanks();
        int ranksPerJob = options.getRanksPerJob() != null
                ? options.getRanksPerJob()
                : sbatch.tasks()
                        .orElse(
                                ranks == null
                                        ? 1
                                        : Math.max(1, ranks / Objects.requireNonNullElse(options.getMaxJobs(), 1)));
        int maxJobs =
                Objects.requireNonNullElse(options.getMaxJobs(), ranks == null ? 1 : Math.max(1, ranks / ranksPerJob));
        long size = (long) ranksPerJob * maxJobs;
        if (ranks != null && ranks != size) {
            throw new InvalidInputException("ranks is " + ranks + ", but maxJobs=" + maxJobs + " jobs of ranksPerJob="
                    + ranksPerJob + " have " + size + "; leave ranks out");
        }
        if (size > MOST_RANKS) {
            throw new InvalidInputException("maxJobs and ranksPerJob make more than " + MOST_RANKS + " ranks");
        }
        if (options.getMinJobs() < 0 || options.getMinJobs() > maxJobs) {
            throw new InvalidInputException(
                    "minJobs is " + options.getMinJobs() + ", expected 0 to " + maxJobs + " (maxJobs)");
        }
        if (maxJobs > 1 && options.getDevices() != null && !sbatch.reservesDevices()) {
            LoggerFactory.getLogger(PoolPlans.class)
                    .warn(
                            "Jobs that share a node will use the same devices; ask Slurm for them with sbatch[gres], or set sbatch[exclusive]");
        }
        RemoteCluster cluster = cluster(options, settings, Launchers.options(options, ranksPerJob), sbatch);
        return new PoolPlan(cluster, PoolPlan.split((int) size, ranksPerJob), true, options.getMinJobs());
    }

    private static RemoteCluster cluster(
            WorldConfiguration options, WorldSettings settings, LaunchOptions launch, @Nullable SbatchOptions sbatch) {
        if (options.getSsh() != null && options.getSsh().isBlank()) {
            throw new InvalidInputException("ssh is empty, expected a command such as ssh login");
        }
        boolean remote = options.usesRemoteFiles();
        RemoteSettings far = new RemoteSettings(
                Launchers.words("ssh", options.getSsh()),
                remote
                        ? Objects.requireNonNullElse(options.getRemoteDirectory(), "camel-mpi")
                        : Path.of("").toAbsolutePath().toString(),
                remote ? options.getSharedDirectory() : launch.sharedFolder().toString(),
                Objects.requireNonNullElse(options.getPrologue(), ""),
                launch,
                sbatch,
                Duration.ofNanos(
                        SettingsCheck.time("reconnectTimeout", options.getReconnectTimeout(), Duration.ofSeconds(5))),
                settings.launchTimeoutNanos(),
                settings.ranks().heartbeatNanos(),
                settings.waitsWhenUnavailable());
        List<Path> files = Staging.named(remote ? options.getStage() : null);
        return new RemoteCluster(far, new Staging(new CodeSnapshot(Launchers.classPath(options), null), files));
    }

    private static List<RankRange> jobs(LaunchConfiguration options, LaunchOptions launch, JobLayout layout) {
        Integer ranksPerJob = options.getRanksPerJob();
        boolean placed = layout.canBeSplit() && !Mpirun.placesRanks(launch.arguments());
        if (ranksPerJob == null) {
            return options.leastRanksPerJob() > 0 && placed
                    ? layout.jobsByMachine(options.leastRanksPerJob())
                    : List.of(new RankRange(0, layout.size()));
        }
        List<RankRange> jobs = PoolPlan.split(layout.size(), ranksPerJob);
        if (jobs.size() > 1 && !placed) {
            throw new InvalidInputException(
                    "ranksPerJob must know each rank's machine; name the machines in hosts or hostFile, or run inside a Slurm job, and place no ranks in launcherArguments");
        }
        Set<Integer> machineStarts =
                layout.jobsByMachine(1).stream().map(RankRange::first).collect(Collectors.toSet());
        if (!launch.bindTo().equals("none")
                && !jobs.stream().map(RankRange::first).allMatch(machineStarts::contains)) {
            throw new InvalidInputException(
                    "bindTo=" + launch.bindTo()
                            + " would bind the jobs that share a machine to the same cores; leave it out, or give each job whole machines with ranksPerJob");
        }
        return jobs;
    }

    private static void requirePositive(String option, @Nullable Integer value) {
        if (value != null && value < 1) {
            throw new InvalidInputException(option + " is " + value + ", expected 1 or more");
        }
    }
}
