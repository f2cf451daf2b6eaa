package io.github.camelmpi.flavour;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.CommandOutput;
import io.github.camelmpi.installation.CommandOutputCache;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One installation of Open MPI: a launcher, and the libraries that belong to it.
 *
 * @param libraries the folder that holds libmpi
 */
public record OpenMpi(FoundPath mpirun, String version, Path libraries) {

    private static final Pattern VERSION = Pattern.compile("\\((?:Open MPI|OpenRTE)\\) v?(\\d+\\.\\d+\\S*)");
    private static final Pattern LIBDIR = Pattern.compile("(?m)^path:libdir:\"?([^\"\\n]+)");

    /**
     * The installation of the {@code mpirun} that the option names, or else the first on PATH.
     *
     * @throws WorldUnavailableException if there is none, or it is not Open MPI
     */
    public static OpenMpi find(InstallationOptions options) {
        FoundPath mpirun = mpirun(options);
        Optional<Path> info = infoProgram(mpirun.path(), options);
        CommandOutputCache cache = new CommandOutputCache(
                options,
                Stream.concat(Stream.of(mpirun.path()), info.stream()).toList(),
                options.variable("OPAL_PREFIX").orElse(""));
        Optional<OpenMpi> known = cache.read()
                .filter(facts -> facts.size() == 2)
                .map(facts -> new OpenMpi(mpirun, facts.get(0), Path.of(facts.get(1))))
                .filter(found -> found.libmpi().isPresent());
        if (known.isPresent()) {
            return known.get();
        }
        String version = version(mpirun, options);
        Path libraries = libraries(
                info.orElseThrow(() -> new WorldUnavailableException(
                        mpirun + " has no ompi_info beside it or on PATH, so its libraries cannot be found")),
                version,
                options);
        cache.write(List.of(version, libraries.toString()));
        return new OpenMpi(mpirun, version, libraries);
    }

    /** The MPI library itself. */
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

    private static FoundPath mpirun(InstallationOptions options) {
        String given = options.mpirun();
        if (given != null) {
            return options.executable(given)
                    .map(path -> new FoundPath(path, "the option mpirun"))
                    .orElseThrow(() -> new InvalidInputException("mpirun=" + given + " is not an executable file"));
        }
        return options.executable("mpirun")
                .map(path -> new FoundPath(path, "PATH"))
                .orElseThrow(() -> new WorldUnavailableException("there is no mpirun on PATH. Install Open MPI"
                        + " (on Debian: openmpi-bin and libopenmpi-dev), load its module, or set the option mpirun."
                        + " launcher=embedded runs without MPI."));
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

    private static String version(FoundPath mpirun, InstallationOptions options) {
        String answer = CommandOutput.ask(options.environment(), mpirun.path(), "--version");
        Matcher version = VERSION.matcher(answer);
        if (!version.find()) {
            throw new WorldUnavailableException(mpirun + " is not Open MPI, the only MPI that camel-mpi runs on."
                    + " Put Open MPI's mpirun first on PATH, or set the option mpirun. Asked for its version, it said: "
                    + String.join(
                            " ", answer.lines().limit(3).map(String::strip).toList()));
        }
        return version.group(1);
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
