package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.flavour.OpenMpiSettings;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.link.Secret;
import io.github.camelmpi.wire.log.LogRecord;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Starts the ranks as child JVMs under mpirun or srun. */
public final class ExternalLauncher implements Launcher {

    private static final Logger LOG = LoggerFactory.getLogger(ExternalLauncher.class);

    /** The host's variables that ssh would not carry, though ranks need them to behave as local ones do. */
    private static final String INHERITED = "LANG|LC_\\w+|TZ|(CAMEL_MPI|UCX|HDF5)_\\w+|(IPATH|HFI)_NO_BACKTRACE";

    private final LaunchOptions options;
    private final JobLayout layout;
    private final InstallationOptions installation;
    private final RankJvm jvm;
    private final RankCode code;
    private final int firstRank;
    private final Consumer<LogRecord> sink;
    private final AtomicBoolean launchedBefore = new AtomicBoolean();

    /**
     * It starts nothing, and looks for MPI only at its first launch.
     *
     * @param firstRank the world's number for the first of the ranks that it has room for
     * @param sink takes what the ranks log and print
     */
    public ExternalLauncher(
            LaunchOptions options, JobLayout layout, RankCode code, int firstRank, Consumer<LogRecord> sink) {
        this.options = options;
        this.layout = layout;
        this.code = code;
        this.firstRank = firstRank;
        this.sink = sink;
        installation = options.installation().withOwnEnvironment();
        jvm = options.jvm();
    }

    @Override
    public int size() {
        return layout.size();
    }

    @Override
    public boolean mayBeRemote() {
        return layout.remote();
    }

    @Override
    public List<String> machinesOf(RankRange ranks) {
        return List.copyOf(place(ranks).machines().keySet());
    }

    @Override
    public void close() {
        code.close();
    }

    private JobPlacement place(RankRange ranks) {
        return layout.place(new RankRange(ranks.first() - firstRank, ranks.size()));
    }

    @Override
    public Job launch(RankRange ranks, Path directory, Map<String, String> link) {
        JobPlacement placement = place(ranks);
        MpiInstallation mpi = MpiInstallation.find(installation);
        Optional<Jhdf5Installation> jhdf5 = Jhdf5Installation.find(installation);
        if (!launchedBefore.getAndSet(true)) {
            announce(mpi);
        }
        List<LaunchDirectory> folders = new ArrayList<>();
        try {
            folders.add(
                    layout.remote()
                            ? LaunchDirectory.createShared(options.sharedFolder())
                            : LaunchDirectory.createIn(directory));
            RankScript script = script(mpi);
            // Where the launcher loses track of its ranks, they are known by this launch's folder.
            Optional<String> mark = Optional.of(folders.get(0).path().toString())
                    .filter(folder -> options.program() == LauncherProgram.MPIRUN
                            && !mpi.flavour().tracksRanks(ranks.size()));
            if (mark.isPresent()) {
                script.reportEnd();
            }
            if (placement.partial()) {
                script.shareMemoryAmong(placement.mostOnOneMachine());
            }
            LaunchDirectory.createInMemory().ifPresent(memory -> {
                folders.add(memory);
                script.exportWherePresent(OpenMpiSettings.SHARED_MEMORY_FOLDER, memory.path());
            });

            Map<String, String> added = settings(mpi, directory);
            added.putAll(link);
            added.put(
                    Jhdf5Installation.VARIABLE,
                    jhdf5.map(found -> found.jar().path().toString()).orElse(Jhdf5Installation.NONE));
            Map<String, String> environment = new LinkedHashMap<>(installation.environment());
            RankEnvironment.rememberOddNames(environment);
            environment.putAll(added);
            if (placement.partial()
                    && options.program() == LauncherProgram.MPIRUN
                    && !layout.allocation().nodes().isEmpty()) {
                Mpirun.narrowSlurmJob(placement.machines(), environment);
            }
            if (layout.allocation().needsRemoteShell()
                    && !options.installation().environment().containsKey("TMPDIR")) {
                // This moves only mpirun's own session files; the MCA setting would make the folder on every host.
                script.restore("TMPDIR", directory.toString(), environment.getOrDefault("TMPDIR", ""));
                environment.put("TMPDIR", directory.toString());
            }

            List<String> command = command(mpi, placement, folders.get(0), script, exported(added.keySet()));
            LOG.debug("Launching {}", command);
            JobLog log = new JobLog(
                    options.program().outputTag(mpi.flavour()), ranks.first(), link.get(Secret.VARIABLE), sink);
            if (mark.isPresent()) {
                log.expectEndReports(script.endReport());
            }
            List<Path> leftovers = Stream.concat(
                            folders.stream().map(LaunchDirectory::path),
                            Stream.concat(Stream.of(directory), code.temporaryFolder().stream()))
                    .toList();
            PosixSession session = PosixSession.start(command, environment, leftovers, mark);
            return ProcessJob.watch(session, log, layout.remote(), () -> folders.forEach(LaunchDirectory::close));
        } catch (IOException | RuntimeException e) {
            folders.forEach(LaunchDirectory::close);
            throw e instanceof RuntimeException known
                    ? known
                    : new WorldUnavailableException("cannot launch the ranks: " + e, e);
        }
    }

    private Map<String, String> settings(MpiInstallation mpi, Path directory) {
        Map<String, String> settings =
                mpi.flavour().settings(layout.oversubscribed(), layout.remote(), directory, installation.environment());
        // The user's arguments could choose a network, or map the ranks by their distance from a card.
        if (options.arguments().isEmpty()) {
            OpenMpiSettings.skipDeviceDiscovery(settings, installation.environment());
        }
        return settings;
    }

    /** Writes the launch's files, and returns the command that uses them. */
    private List<String> command(
            MpiInstallation mpi,
            JobPlacement placement,
            LaunchDirectory folder,
            RankScript script,
            Set<String> exported) {
        Path files = folder.path();
        try {
            LauncherProgram.Request request = new LauncherProgram.Request(options, installation, layout, placement);
            List<String> command = new ArrayList<>(options.program().command(request, mpi.flavour(), exported, files));
            List<String> arguments = jvmArguments(mpi, placement, files, script);
            command.addAll(script.write(files, mpi.java().executable().path(), arguments, jvm.leavesHeapOpen()));
            return command;
        } catch (IOException e) {
            throw folder.unusable(e);
        }
    }

    private void announce(MpiInstallation mpi) {
        mpi.explanation().forEach(LOG::debug);
        if (layout.oversubscribed()) {
            String room = layout.remote() || !layout.allocation().hosts().isEmpty() ? "slot" : "core";
            int slots = layout.allocation().slots();
            String text = layout.size() + " ranks share " + slots + " " + (slots == 1 ? room : room + "s")
                    + ", so they take turns";
            sink.accept(new LogRecord(Level.WARN, LOG.getName(), text));
        }
    }

    private Set<String> exported(Set<String> added) {
        Set<String> names = new TreeSet<>(added);
        names.addAll(options.installation().environment().keySet());
        installation.environment().keySet().stream()
                .filter(name -> name.matches(INHERITED))
                .forEach(names::add);
        return names;
    }

    private RankScript script(MpiInstallation mpi) {
        RankScript script = new RankScript();
        script.changeTo(Path.of("").toAbsolutePath());
        script.require("Java", mpi.java().executable().path());
        script.require(
                mpi.flavour().title(),
                mpi.flavour().libmpi().orElse(mpi.flavour().libraries()));
        // mpirun puts its own prefix first in both, which would change the python3 that a program finds.
        script.export("PATH", installation.environment().getOrDefault("PATH", ""));
        List<Object> libraries = new ArrayList<>();
        if (mpi.transport() == TransportKind.OPENMPI) {
            // The bindings open libmpi by its bare name, and must not find another installation's.
            libraries.add(mpi.flavour().libraries());
        }
        String given = installation.environment().getOrDefault("LD_LIBRARY_PATH", "");
        libraries.add(given);
        script.export("LD_LIBRARY_PATH", searchPath(libraries));
        Map.Entry<String, String> forPrograms = RankEnvironment.remembering("LD_LIBRARY_PATH", given);
        script.export(forPrograms.getKey(), forPrograms.getValue());
        return script;
    }

    private List<String> jvmArguments(MpiInstallation mpi, JobPlacement placement, Path files, RankScript script) {
        List<Path> classes = new ArrayList<>(code.classPath());
        List<Object> libraries = new ArrayList<>();
        if (mpi.transport() == TransportKind.OPENMPI) {
            // First only to hide another installation's bindings: a class archive needs the host's jars at the front.
            boolean hasOwn = ExternalLauncher.class.getResource("/mpi/MPI.class") != null;
            classes.add(hasOwn ? 0 : classes.size(), mpi.entry().path());
            libraries.add(mpi.flavour().libraries());
        }
        classes.forEach(entry -> script.require("the application's classes", entry));

        libraries.add(installation.environment().getOrDefault("LD_LIBRARY_PATH", ""));
        libraries.add(System.getProperty("java.library.path", ""));

        Map<String, String> properties = mpi.systemProperties();
        properties.put("java.library.path", searchPath(libraries));
        if (placement.partial()) {
            properties.put(
                    RankEnvironment.LOCAL_RANKS,
                    placement.localRanks().stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        List<String> arguments = jvm.options(mpi.java(), properties, files);
        arguments.addAll(List.of("-cp", searchPath(classes), code.mainClass()));
        return arguments;
    }

    private static String searchPath(Collection<?> entries) {
        return entries.stream()
                .map(Object::toString)
                .filter(entry -> !entry.isEmpty())
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }
}
