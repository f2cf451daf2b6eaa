package io.github.camelmpi.transport;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Opens the transport of a rank. Transports are loaded by name, so that a JVM links only the one it uses. */
public final class Transports {

    /** The system property that picks the transport: {@code openmpi}, the default, or {@code foreign}. */
    public static final String TRANSPORT = "camelmpi.transport";

    /** The system property with the path of libmpi, for {@code foreign}. */
    public static final String LIBMPI = "camelmpi.libmpi";

    /** The system property with the path of mpi.jar, for when that is not on the class path. */
    public static final String MPI_JAR = "camelmpi.mpi.jar";

    /** The system property with the folders that hold the JNI library of {@link #MPI_JAR}. */
    public static final String MPI_LIBRARY_PATH = "camelmpi.mpi.library.path";

    private static final String BINDINGS_PACKAGE = "io.github.camelmpi.transport.openmpi";
    private static final String BINDINGS = BINDINGS_PACKAGE + ".OpenMpiTransport";
    private static final String FOREIGN = "io.github.camelmpi.transport.foreign.ForeignTransport";
    private static final int FOREIGN_JAVA = 22;
    private static final ClassLoader LOADER = Transports.class.getClassLoader();

    private Transports() {}

    /** All the ranks of this MPI job. Initialises MPI unless the application has. */
    public static Transport open() {
        String name = System.getProperty(TRANSPORT, "openmpi");
        return switch (name) {
            case "openmpi" -> call(BridgeLoader.isOnClassPath("mpi.MPI") ? LOADER : bridge(), BINDINGS, "open");
            case "foreign" -> openForeign();
            default -> throw new InvalidInputException(TRANSPORT + " is " + name + ", expected openmpi or foreign");
        };
    }

    /** The ranks of the caller's own {@code mpi.Intracomm}, all of which must call this. MPI stays the caller's. */
    public static Transport adopt(Object communicator) {
        if (!BridgeLoader.isOnClassPath("mpi.MPI")) {
            throw new InvalidInputException("the communicator is a "
                    + communicator.getClass().getName() + ", expected an mpi.Intracomm from the class path's mpi.jar");
        }
        return call(LOADER, BINDINGS, "adopt", communicator);
    }

    private static Transport openForeign() {
        if (!BridgeLoader.isOnClassPath(FOREIGN)) {
            throw new MpiException("this build of camel-mpi lacks the foreign transport: build it again with a JDK "
                    + FOREIGN_JAVA + " or newer installed");
        }
        int java = Runtime.version().feature();
        if (java < FOREIGN_JAVA) {
            throw new MpiException(
                    "the foreign transport needs Java " + FOREIGN_JAVA + " or newer, and this rank runs " + java);
        }
        return call(LOADER, FOREIGN, "open");
    }

    private static ClassLoader bridge() {
        String jar = System.getProperty(MPI_JAR);
        if (jar == null) {
            throw new MpiException("mpi.jar is not on the class path, and " + MPI_JAR + " does not name it");
        }
        List<Path> folders = Arrays.stream(
                        System.getProperty(MPI_LIBRARY_PATH, "").split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .toList();
        return new BridgeLoader(BINDINGS_PACKAGE, List.of(Path.of(jar)), folders);
    }

    private static Transport call(ClassLoader loader, String className, String factory, Object... arguments) {
        Class<?>[] parameters = new Class<?>[arguments.length];
        Arrays.fill(parameters, Object.class);
        try {
            return (Transport) Class.forName(className, true, loader)
                    .getMethod(factory, parameters)
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = BridgeLoader.unwrap(e);
            throw cause instanceof MpiException known ? known : new MpiException("cannot load MPI: " + cause, cause);
        }
    }
}
