package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.transport.BridgeLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the library on first use, by name, so that everything else works without jhdf5. A JVM can link it only once,
 * so embedded ranks and worlds share the one that was found first.
 */
public final class Hdf5Libraries {

    private static final String PACKAGE = "io.github.camelmpi.hdf5.jhdf5";
    private static final ClassLoader LOADER = Hdf5Libraries.class.getClassLoader();

    private static @Nullable Hdf5Library library;

    private Hdf5Libraries() {}

    public static synchronized Hdf5Library get() {
        if (library == null) {
            if (!BridgeLoader.isOnClassPath(PACKAGE + ".Jhdf5Library")) {
                throw new MpiException("this camel-mpi was built without jhdf5. " + Jhdf5Installation.ADVICE
                        + " Then build it again.");
            }
            boolean onClassPath = Stream.of("hdf.hdf5lib.H5", "ch.systemsx.cisd.base.utilities.NativeLibraryUtilities")
                    .allMatch(BridgeLoader::isOnClassPath);
            library = load(onClassPath ? LOADER : bridge());
        }
        return library;
    }

    private static ClassLoader bridge() {
        Jhdf5Installation found = Jhdf5Installation.ofThisProcess()
                .orElseThrow(() -> new MpiException("jhdf5 is missing. " + Jhdf5Installation.ADVICE));
        return new BridgeLoader(
                PACKAGE, found.classPath(), found.nativeFolder().stream().toList());
    }

    private static Hdf5Library load(ClassLoader loader) {
        try {
            return Class.forName(PACKAGE + ".Jhdf5Library", true, loader)
                    .asSubclass(Hdf5Library.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = BridgeLoader.unwrap(e);
            throw new MpiException("cannot load jhdf5: " + cause + ". " + Jhdf5Installation.ADVICE, cause);
        }
    }
}
