package io.github.camelmpi.flavour;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.support.SymbolicLinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An MPI with MPICH's binary interface: MPICH, MVAPICH, Intel MPI or Cray MPICH. All but the last have Hydra as their mpirun.
 *
 * @param hydra whether {@code origin} is that launcher
 */
public record Mpich(String title, FoundPath origin, boolean hydra, Path library) implements Flavour {

    static final String FAMILY = "mpich";

    /** The variable that names the library of an MPI which only srun launches. */
    private static final String LIBRARY_VARIABLE = "CAMEL_MPI_LIBMPI";

    private static final String CRAY = "Cray MPICH";
    private static final Pattern VERSION =
            Pattern.compile("(?s)(HYDRA build details|Intel\\(R\\) MPI Library).*?Version:?\\s+(\\S+)");
    private static final List<String> FOLDERS =
            List.of("lib", "lib/release", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu");

    /** The number is the family's own; Open MPI's is 40. */
    private static final List<String> NAMES = List.of("libmpi.so.12", "libmpich.so.12");

    /** The installation of a launcher that has answered so about its version, if it is Hydra. */
    static Optional<Mpich> of(FoundPath mpirun, String answer, InstallationOptions options) {
        Matcher version = VERSION.matcher(answer);
        if (!version.find()) {
            return Optional.empty();
        }
        Path prefix = SymbolicLinks.resolved(mpirun.path()).resolveSibling("..").normalize();
        String name = version.group(1).startsWith("Intel")
                ? "Intel MPI"
                : Files.exists(prefix.resolve("bin/mpirun_rsh")) ? "MVAPICH with Hydra" : "MPICH";
        Path library = givenLibrary(options)
                .map(FoundPath::path)
                .or(() -> FOLDERS.stream()
                        .flatMap(folder -> NAMES.stream().map(prefix.resolve(folder)::resolve))
                        .filter(Files::isRegularFile)
                        .findFirst())
                .orElseThrow(() ->
                        new WorldUnavailableException(mpirun + " is " + name + "'s, but there is no libmpi.so.12 under "
                                + prefix + "; name its library with " + LIBRARY_VARIABLE));
        return Optional.of(new Mpich(name + " " + version.group(2), mpirun, true, library));
    }

    /** Cray's, when its module is loaded; or the library that the variable names, where there is no launcher on PATH. */
    static Optional<Mpich> ofLibraryAlone(InstallationOptions options) {
        Optional<FoundPath> cray = options.variable("CRAY_MPICH_DIR")
                .flatMap(folder -> Stream.of("lib-abi-mpich/libmpi.so.12", "lib/libmpi.so", "lib/libmpich.so")
                        .map(Path.of(folder)::resolve)
                        .filter(Files::isRegularFile)
                        .findFirst())
                .map(library -> new FoundPath(library, "CRAY_MPICH_DIR"));
        boolean launcher = options.executable("mpirun")
                .or(() -> options.executable("mpiexec"))
                .isPresent();
        String title = cray.isPresent()
                ? CRAY
                        + options.variable("CRAY_MPICH_VERSION")
                                .map(number -> " " + number)
                                .orElse("")
                : "An MPI of the MPICH family";
        return givenLibrary(options)
                .filter(given -> cray.isPresent() || !launcher)
                .or(() -> cray)
                .map(library -> new Mpich(title, library, false, library.path()));
    }

    static Optional<FoundPath> givenLibrary(InstallationOptions options) {
        Optional<FoundPath> library = options.given("", null, LIBRARY_VARIABLE);
        if (library.filter(
                        given -> SymbolicLinks.resolved(given.path()).toString().matches(".*/libmpi\\.so\\.40[.\\d]*"))
                .isPresent()) {
            throw new WorldUnavailableException(library.orElseThrow()
                    + " is Open MPI's library, but the variable is for the MPICH family; unset it");
        }
        return library;
    }

    @Override
    public String family() {
        return FAMILY;
    }

    @Override
    public Path libraries() {
        return library.resolveSibling("");
    }

    @Override
    public Optional<Path> libmpi() {
        return Optional.of(library);
    }

    @Override
    public List<String> mpirunCommand(Launch launch) throws IOException {
        if (!hydra) {
            throw new WorldUnavailableException(title + " at " + origin
                    + " has no mpirun; choose launcher=srun, or for sbatch, batchLauncher=srun");
        }
        List<String> command =
                new ArrayList<>(List.of(origin.path().toString(), "-prepend-pattern", "[hydra,%r]<stdout>:"));
        Predicate<String> isGiven = pattern -> launch.arguments().stream().anyMatch(word -> word.matches(pattern));
        // Intel's has no such flag. It pins by I_MPI_PIN.
        if (!isGiven.test("--?bind-to.*") && !isIntel()) {
            Collections.addAll(command, "-bind-to", launch.bindTo());
        }
        if (!launch.hosts().isEmpty()) {
            List<String> lines = launch.hosts().entrySet().stream()
                    .map(host -> host.getKey() + ":" + host.getValue())
                    .toList();
            Collections.addAll(
                    command,
                    "-machinefile",
                    Files.write(launch.folder().resolve("hosts"), lines).toString());
        }
        if (launch.ranksPerMachine().isPresent() && !isGiven.test("--?ppn.*")) {
            Collections.addAll(
                    command, "-ppn", Integer.toString(launch.ranksPerMachine().getAsInt()));
        }
        // It passes every variable on by itself.
        command.addAll(launch.arguments());
        Collections.addAll(command, "-n", Integer.toString(launch.ranks()));
        return command;
    }

    private boolean isIntel() {
        return title.startsWith("Intel");
    }

    @Override
    public Pattern outputTag() {
        return Pattern.compile("\\[hydra,(\\d{1,9})]<stdout>:");
    }

    /** Hydra starts each rank in a session of its own, and reports one of those that it has killed itself. */
    @Override
    public boolean tracksRanks(int ranks) {
        return false;
    }

    /** Slurm's pmi2 also serves PMI 1. On a Cray, the site's default is the right one. */
    @Override
    public List<String> srunArguments() {
        return title.startsWith(CRAY) ? List.of() : List.of("--mpi=pmi2");
    }

    @Override
    public Map<String, String> settings(
            boolean oversubscribed, boolean remote, Path sessions, Map<String, String> environment) {
        Map<String, String> settings = new LinkedHashMap<>(RankEnvironment.SIGNALS_FOR_JAVA);
        if (isIntel()) {
            settings.put("I_MPI_PIN", "off");
        }
        if (title.startsWith(CRAY)) {
            settings.put("MPICH_MAX_THREAD_SAFETY", "multiple");
        }
        if (!remote) {
            // Shared memory serves one machine, and then nothing listens on the network.
            settings.put("UCX_TLS", "self,sm");
        }
        settings.keySet().removeAll(environment.keySet());
        return settings;
    }
}
