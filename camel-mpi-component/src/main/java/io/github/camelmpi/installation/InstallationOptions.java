package io.github.camelmpi.installation;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TransportKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the user says that things are. Each option is the component's of the same name, and null when unset. */
public record InstallationOptions(
        @Nullable String mpirun,
        @Nullable String java,
        TransportKind transport,
        @Nullable String mpiJar,
        @Nullable String jhdf5,
        Map<String, String> environment) {

    /** Lays the variables that the user gives the ranks over this process's own. */
    public static Map<String, String> environmentWith(Map<String, String> variables) {
        Map<String, String> environment = new LinkedHashMap<>(System.getenv());
        environment.putAll(variables);
        return environment;
    }

    /** The same options, with their variables laid over this process's own. */
    public InstallationOptions withOwnEnvironment() {
        return new InstallationOptions(mpirun, java, transport, mpiJar, jhdf5, environmentWith(environment));
    }

    /** No options, and this process's environment. */
    public static InstallationOptions defaults() {
        return new InstallationOptions(null, null, TransportKind.AUTO, null, null, System.getenv());
    }

    /** The per-user cache that set-up fills. */
    public Path cache() {
        return variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"))
                .resolve("camel-mpi")
                .toAbsolutePath();
    }

    /** The first executable of this name on PATH; a name with a slash is a path. */
    public Optional<Path> executable(String name) {
        for (String folder : name.contains("/")
                ? new String[] {""}
                : variable("PATH").orElse("").split(":")) {
            Path file = Path.of(folder).resolve(name).toAbsolutePath();
            if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** The path that an option names, or else a variable; one that does not exist is refused. */
    public Optional<FoundPath> given(String option, @Nullable String value, String variable) {
        Optional<FoundPath> given = value != null && !value.isBlank()
                ? Optional.of(new FoundPath(Path.of(value).toAbsolutePath(), "the option " + option))
                : variable(variable).map(path -> new FoundPath(Path.of(path).toAbsolutePath(), variable));
        if (given.isPresent() && !Files.exists(given.get().path())) {
            throw new InvalidInputException(given.get() + " does not exist");
        }
        return given;
    }

    /** Leaves the environment out, since it may hold secrets. */
    @Override
    public String toString() {
        return "mpirun=%s java=%s transport=%s mpiJar=%s jhdf5=%s".formatted(mpirun, java, transport, mpiJar, jhdf5);
    }
}
