package io.github.camelmpi.installation;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A jhdf5. Without one, HDF5 work uses the HDF Group's bindings, which come with camel-mpi.
 *
 * @param classPath the jar and the neighbours that it depends on
 * @param nativeFolder the folder of its JNI library; empty when the jar carries its own, as upstream's does
 */
public record Jhdf5Installation(FoundPath jar, List<Path> classPath, Optional<Path> nativeFolder) {

    /** The variable that names the jar, or a folder that holds it. */
    public static final String VARIABLE = "CAMEL_MPI_JHDF5";

    /** The value of the variable or the option that passes over a jhdf5 that is installed. */
    public static final String NONE = "none";

    /** What to tell a user for whom neither library loads. */
    public static final String ADVICE =
            "The bindings that come with camel-mpi need Linux on x86-64, and a folder to unpack into: ~/.javacpp, or the one that the ranks' system property org.bytedeco.javacpp.cachedir names. Otherwise install jhdf5 (on Debian: libsis-jhdf5-java and"
                    + " libsis-jhdf5-jni), or set " + VARIABLE + " or the option jhdf5 to its jar or folder.";

    private static final Path SYSTEM_JAR = Path.of("/usr/share/java/sis-jhdf5.jar");
    private static final List<String> JAR_FOLDERS = List.of("", "lib", "share/java", "usr/share/java");
    private static final List<String> NATIVE_FOLDERS = List.of("", "jni", "../jni", "../lib/jni", "../../lib/jni");
    private static final List<String> NEIGHBOURS = List.of("sis-base", "commons-io", "commons-lang3");

    private static volatile InstallationOptions ownOptions = InstallationOptions.defaults();

    /** Says where ranks that run in this process find jhdf5. A launched rank is told by {@value #VARIABLE}. */
    public static void prepareThisProcess(InstallationOptions options) {
        ownOptions = options;
    }

    /** The one for the ranks of this process. */
    public static Optional<Jhdf5Installation> ofThisProcess() {
        return find(ownOptions);
    }

    /**
     * The one that the option or {@value #VARIABLE} names, else the system's, else the one in the user's cache.
     *
     * @throws InvalidInputException if the option or the variable leads to none
     */
    public static Optional<Jhdf5Installation> find(InstallationOptions options) {
        if (NONE.equals(options.jhdf5() == null ? options.environment().get(VARIABLE) : options.jhdf5())) {
            return Optional.empty();
        }
        Optional<FoundPath> given = options.given("jhdf5", options.jhdf5(), VARIABLE);
        if (given.isPresent()) {
            return Optional.of(
                    at(given.get()).orElseThrow(() -> new InvalidInputException(given.get() + " holds no jhdf5 jar")));
        }
        return at(new FoundPath(SYSTEM_JAR, "the system"))
                .or(() -> at(new FoundPath(options.cache().resolve("jhdf5"), "the user's cache")));
    }

    private static Optional<Jhdf5Installation> at(FoundPath place) {
        Optional<Path> jar = Files.isRegularFile(place.path())
                ? Optional.of(place.path())
                : JAR_FOLDERS.stream()
                        .flatMap(folder -> jarIn(place.path().resolve(folder), "(sis-|cisd-)?jhdf5").stream())
                        .findFirst();
        return jar.map(file -> {
            Path folder = file.resolveSibling("");
            List<Path> classPath = new ArrayList<>(List.of(file));
            NEIGHBOURS.forEach(name -> jarIn(folder, name).ifPresent(classPath::add));
            Optional<Path> nativeFolder = NATIVE_FOLDERS.stream()
                    .map(relative -> folder.resolve(relative).normalize())
                    .filter(candidate -> Files.isRegularFile(candidate.resolve(System.mapLibraryName("sis-jhdf5"))))
                    .findFirst();
            return new Jhdf5Installation(new FoundPath(file, place.source()), List.copyOf(classPath), nativeFolder);
        });
    }

    /** The jar of this name, with or without a version. */
    private static Optional<Path> jarIn(Path folder, String name) {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        Path plain = folder.resolve(name + ".jar");
        if (Files.isRegularFile(plain)) {
            return Optional.of(plain);
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(name + "(-\\d.*)?\\.jar"))
                    .filter(Files::isRegularFile)
                    .max(Path::compareTo);
        } catch (IOException | UncheckedIOException e) {
            throw new InvalidInputException("cannot look for jhdf5 in " + folder + ": " + e, e);
        }
    }
}
