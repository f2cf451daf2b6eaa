package io.github.camelmpi.flavour;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.CommandOutput;
import io.github.camelmpi.installation.CommandOutputCache;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One installation of Open MPI: a launcher, and the libraries that belong to it.
 *
 * @param libraries the folder that holds libmpi
 */
public record OpenMpi(FoundPath mpirun, String version, Path libraries) implements Flavour {
    private static final Pattern VERSION = Pattern.compile("\\((?:Open MPI|OpenRTE)\\) v?(\\d+\\.\\d+\\S*)");
    private static final Pattern LIBDIR = Pattern.compile("(?m)^path:libdir:\"?([^\"\\n]+)");

    /** What an earlier probe of this launcher has found, if nothing has changed since. */
    static Optional<OpenMpi> remembered(FoundPath mpirun, InstallationOptions options) {
        return cache(mpirun, options)
                .read()
                .filter(facts -> facts.size() == 2)
                .map(facts -> new OpenMpi(mpirun, facts.get(0), Path.of(facts.get(1))))
                .filter(found -> found.libmpi().isPresent());
    }

    /** The installation of a launcher that has answered so about its version, if it is Open MPI's. */
    static Optional<OpenMpi> of(FoundPath mpirun, String answer, InstallationOptions options) {
        Matcher version = VERSION.matcher(answer);
        if (!version.find()) {
            return Optional.empty();
        }
        Path libraries = libraries(
                infoProgram(mpirun.path(), options)
                        .orElseThrow(() -> new WorldUnavailableException(
                                mpirun + " has no ompi_info beside it or on PATH, so its libraries cannot be found")),
                version.group(1),
                options);
        cache(mpirun, options).write(List.of(version.group(1), libraries.toString()));
        return Optional.of(new OpenMpi(mpirun, version.group(1), libraries));
    }

    private static CommandOutputCache cache(FoundPath mpirun, InstallationOptions options) {
        return new CommandOutputCache(
                options,
                Stream.concat(Stream.of(mpirun.path()), infoProgram(mpirun.path(), options).stream())
                        .toList(),
                options.variable("OPAL_PREFIX").orElse(""));
    }

    @Override
    public String family() {
        return "openmpi";
    }

    @Override
    public String title() {
        return "Open MPI " + version;
    }

    @Override
    public FoundPath origin() {
        return mpirun;
    }

    @Override
    public List<String> mpirunCommand(Launch launch) throws IOException {
        Mpirun command = new Mpirun(this, launch.ranks(), launch.bindTo(), launch.arguments());
        if (!launch.hosts().isEmpty()) {
            command.useHosts(launch.hosts(), launch.folder().resolve("hosts"));
        }
        launch.ranksPerMachine().ifPresent(command::spread);
        launch.exported().forEach(command::export);
        return command.command();
    }

    @Override
    public Pattern outputTag() {
        return Mpirun.outputTag(this);
    }

    /** Version 5 says nothing of the exit of a job's only rank. */
    @Override
    public boolean tracksRanks(int ranks) {
        return ranks > 1 || Mpirun.isBefore5(this);
    }

    @Override
    public List<String> srunArguments() {
        return List.of("--mpi=pmix");
    }

    @Override
    public Map<String, String> settings(
            boolean oversubscribed, boolean remote, Path sessions, Map<String, String> environment) {
        return OpenMpiSettings.defaults(oversubscribed, remote, sessions, environment);
    }

    @Override
    public Optional<Path> libmpi() {
        return library("libmpi");
    }

    /** The native half of the Java bindings, which only an installation built with them has. */
    public Optional<Path> bindingsLibrary() {
        return library("libmpi_java").filter(file -> !file.toString().endsWith(".40"));
    }

    private Optional<Path> library(String name) {
        return Stream.of(".so", ".so.40", ".dylib")
                .map(suffix -> libraries.resolve(name + suffix))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Optional<Path> infoProgram(Path mpirun, InstallationOptions options) {
        try {
            return options.executable(
                            mpirun.toRealPath().resolveSibling("ompi_info").toString())
                    .or(() -> options.executable("ompi_info"));
        } catch (IOException e) {
            throw new WorldUnavailableException("cannot read " + mpirun + ": " + e.getMessage(), e);
        }
    }

    private static Path libraries(Path info, String version, InstallationOptions options) {
        String itsVersion = CommandOutput.ask(options.environment(), info, "--version");
        if (itsVersion.lines().noneMatch(line -> line.strip().endsWith("v" + version))) {
            throw new WorldUnavailableException(
                    "mpirun is Open MPI " + version + ", but " + info + " belongs to another installation: "
                            + itsVersion.lines().findFirst().orElse(""));
        }
        String answer = CommandOutput.ask(options.environment(), info, "--parsable", "--path", "libdir");
        Matcher libdir = LIBDIR.matcher(answer);
        if (!libdir.find()) {
            throw new WorldUnavailableException(info + " did not name Open MPI's library folder. It said: " + answer);
        }
        return Path.of(libdir.group(1));
    }
}
