package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.transport.BridgeLoader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Loads the library on first use: jhdf5 where the machine has it, and else the HDF Group's bindings. A JVM can link one
 * only once, so embedded ranks and worlds share the one that was found first.
 */
public final class Hdf5Libraries {

    private static final String PACKAGE = "io.github.camelmpi.hdf5.library";
    private static final ClassLoader LOADER = Hdf5Libraries.class.getClassLoader();

    private static @Nullable Hdf5Library library;

    private Hdf5Libraries() {}

    public static synchronized Hdf5Library get() {
        if (library == null) {
            library = load(
                    Jhdf5Installation.ofThisProcess().map(Hdf5Libraries::bridge).orElse(LOADER));
        }
        return library;
    }

    /** Whether a loader takes the classes that both bindings have from jhdf5. */
    public static boolean isJhdf5(ClassLoader loader) {
        try {
            return Arrays.stream(Class.forName("hdf.hdf5lib.exceptions.HDF5LibraryException", false, loader)
                            .getMethods())
                    .anyMatch(method -> method.getName().equals("getHDF5ErrorStackAsString"));
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static ClassLoader bridge(Jhdf5Installation found) {
        boolean onClassPath =
                isJhdf5(LOADER) && BridgeLoader.isOnClassPath("ch.systemsx.cisd.base.utilities.NativeLibraryUtilities");
        return onClassPath
                ? LOADER
                : new BridgeLoader(
                        PACKAGE,
                        found.classPath(),
                        found.nativeFolder().stream().toList());
    }

    private static Hdf5Library load(ClassLoader loader) {
        try {
            return Class.forName(PACKAGE + ".NativeLibrary", true, loader)
                    .asSubclass(Hdf5Library.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = BridgeLoader.unwrap(e);
            throw new MpiException("cannot load the HDF5 library: " + cause + ". " + Jhdf5Installation.ADVICE, cause);
        }
    }
}
