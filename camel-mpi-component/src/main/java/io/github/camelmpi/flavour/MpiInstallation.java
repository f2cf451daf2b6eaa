package io.github.camelmpi.flavour;

import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.JavaInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What ranks need to call MPI: an MPI, a Java, and the transport that joins the two.
 *
 * @param transport never {@link TransportKind#AUTO}
 * @param entry what the transport loads: mpi.jar, or libmpi
 * @param reason why this transport
 */
public record MpiInstallation(
        Flavour flavour, JavaInstallation java, TransportKind transport, FoundPath entry, String reason) {

    /** The first Java whose {@code java.lang.foreign} is final. */
    public static final int FOREIGN_JAVA = 22;

    private static final String BINDINGS_CLASS = "/io/github/camelmpi/transport/openmpi/OpenMpiTransport.class";
    private static final String FOREIGN_CLASS = "/io/github/camelmpi/transport/foreign/ForeignTransport.class";

    /**
     * Finds what child ranks will use.
     *
     * @throws WorldUnavailableException if something is missing; the message says how to mend it
     */
    public static MpiInstallation find(InstallationOptions options) {
        return choose(Flavour.find(options), JavaInstallation.find(options), options, builtWithForeign());
    }

    /** Sets the system properties that choose the transport in a process that someone else launched. */
    public static void prepareThisProcess(InstallationOptions options) {
        if (System.getProperty("camelmpi.transport") == null) {
            Flavour flavour = Flavour.find(options);
            RankEnvironment.requireLauncherOf(flavour, System.getenv());
            choose(flavour, JavaInstallation.current(), options, builtWithForeign())
                    .systemProperties()
                    .forEach(System::setProperty);
        }
    }

    /** Whether this build has the foreign transport, which only a JDK 22 or newer can compile. */
    public static boolean builtWithForeign() {
        return MpiInstallation.class.getResource(FOREIGN_CLASS) != null;
    }

    /** The system properties from which a rank opens its transport. */
    public Map<String, String> systemProperties() {
        Map<String, String> properties = new LinkedHashMap<>(Map.of(Flavour.PROPERTY, flavour.family()));
        if (flavour instanceof Mpich mpich) {
            properties.put(
                    ProgramMpirun.PROPERTY,
                    mpich.hydra() ? mpich.origin().path().toString() : "");
        }
        if (transport == TransportKind.OPENMPI) {
            properties.put("camelmpi.transport", "openmpi");
            properties.put("camelmpi.mpi.jar", entry.path().toString());
            properties.put("camelmpi.mpi.library.path", flavour.libraries().toString());
        } else {
            properties.put("camelmpi.transport", "foreign");
            properties.put("camelmpi.libmpi", entry.path().toString());
        }
        return properties;
    }

    /** What was found and why it was chosen, one fact a line. */
    public List<String> explanation() {
        return List.of(
                flavour.title() + ": " + flavour.origin(),
                "Java " + java.feature() + " for the ranks: " + java.executable(),
                "Transport " + systemProperties().get("camelmpi.transport") + ", because " + reason + ": " + entry);
    }

    static MpiInstallation choose(
            Flavour flavour, JavaInstallation java, InstallationOptions options, boolean builtWithForeign) {
        TransportKind wanted = options.transport();
        List<String> obstacles = new ArrayList<>();
        if (flavour instanceof OpenMpi && Mpich.givenLibrary(options).isPresent()) {
            throw new WorldUnavailableException(
                    Mpich.givenLibrary(options).orElseThrow() + " is for the MPICH family, but " + flavour.origin()
                            + " is Open MPI's launcher; unset the variable, or take that launcher off PATH");
        }
        if (wanted != TransportKind.FOREIGN && flavour instanceof Mpich) {
            obstacles.add("only Open MPI has Java bindings");
        } else if (wanted != TransportKind.FOREIGN && MpiInstallation.class.getResource(BINDINGS_CLASS) == null) {
            obstacles.add("this build of camel-mpi was made without Open MPI's Java bindings");
        } else if (wanted != TransportKind.FOREIGN && flavour instanceof OpenMpi openMpi) {
            Optional<FoundPath> jar = openMpi.bindingsLibrary().flatMap(library -> mpiJar(openMpi, options));
            if (jar.isPresent()) {
                return new MpiInstallation(
                        openMpi, java, TransportKind.OPENMPI, jar.get(), "this Open MPI has Java bindings");
            }
            obstacles.add(
                    openMpi.bindingsLibrary().isEmpty()
                            ? "this Open MPI was built without Java bindings"
                            : "this Open MPI's Java bindings lack their mpi.jar"
                                    + " (run camel-mpi doctor --setup, or set CAMEL_MPI_JAR)");
        }
        if (wanted != TransportKind.OPENMPI) {
            Optional<String> obstacle = foreignObstacle(flavour, java, builtWithForeign);
            if (obstacle.isEmpty()) {
                return new MpiInstallation(
                        flavour,
                        java,
                        TransportKind.FOREIGN,
                        new FoundPath(flavour.libmpi().orElseThrow(), "the installation"),
                        obstacles.isEmpty() ? "the option transport asks for it" : obstacles.get(0));
            }
            obstacles.add(obstacle.get());
        }
        throw new WorldUnavailableException("Java cannot call " + flavour.title() + " at " + flavour.origin() + ": "
                + String.join(", and ", obstacles));
    }

    private static Optional<String> foreignObstacle(Flavour flavour, JavaInstallation java, boolean builtWithForeign) {
        if (!builtWithForeign) {
            return Optional.of("this build of camel-mpi lacks the foreign transport (build it with a JDK "
                    + FOREIGN_JAVA + " or newer installed)");
        }
        if (java.feature() < FOREIGN_JAVA) {
            return Optional.of(
                    "the foreign transport needs Java " + FOREIGN_JAVA + " or newer, but the ranks have Java "
                            + java.feature() + " at " + java.executable() + "; set JAVA_HOME or the option java");
        }
        return flavour.libmpi().isPresent()
                ? Optional.empty()
                : Optional.of("there is no shared libmpi in " + flavour.libraries());
    }

    private static Optional<FoundPath> mpiJar(OpenMpi openMpi, InstallationOptions options) {
        Path cached = options.cache().resolve("openmpi-" + openMpi.version());
        return options.given("mpiJar", options.mpiJar(), "CAMEL_MPI_JAR")
                .or(() -> Stream.of(
                                new FoundPath(openMpi.libraries().resolve("mpi.jar"), "the installation"),
                                new FoundPath(cached.resolve("mpi.jar"), "the user's cache"))
                        .filter(jar -> Files.isRegularFile(jar.path()))
                        .findFirst());
    }
}
