package io.github.camelmpi.transport.foreign;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.Transports;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * MPI's C library. Open MPI's handles are pointers, and its predefined ones the addresses of its symbols. In the MPICH
 * family they are ints and constants. Here both are longs. The constants are those of each family's {@code mpi.h}.
 */
@SuppressWarnings("restricted")
final class Libmpi {

    /** A handle as an argument of {@link #call}. A file's is a pointer in both families, and is none of these. */
    record Handle(long value) {}

    static final boolean MPICH = System.getProperty("camelmpi.flavour", "").equals("mpich");
    static final ValueLayout HANDLE = (MPICH ? JAVA_INT : JAVA_LONG).withName("handle");

    static final int THREAD_MULTIPLE = 3;
    static final int ANY_SOURCE = MPICH ? -2 : -1;
    static final int MODE_WRONLY = 4;

    /** The size of the larger {@code MPI_Status}. */
    static final int STATUS_BYTES = 24;

    static final int STATUS_SOURCE = MPICH ? 8 : 0;

    private static final int MAX_ERROR_STRING = 4096;
    private static final String PATH = System.getProperty(Transports.LIBMPI, "");
    private static final SymbolLookup LIBRARY = load();
    private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();

    static final Handle COMM_WORLD = predefined("ompi_mpi_comm_world", 0x44000000);
    static final Handle BYTE = predefined("ompi_mpi_byte", 0x4c00010d);
    static final Handle ERRORS_RETURN = predefined("ompi_mpi_errors_return", 0x54000001);

    private Libmpi() {}

    static MethodHandle function(String name, MemoryLayout... parameters) {
        return Linker.nativeLinker().downcallHandle(symbol(name), FunctionDescriptor.of(JAVA_INT, parameters));
    }

    /** As {@link #function}, with a long for each parameter that is {@link #HANDLE}. */
    static MethodHandle withHandles(String name, MemoryLayout... parameters) {
        MethodHandle function = function(name, parameters);
        MethodType type = function.type();
        for (int i = 0; i < parameters.length; i++) {
            type = parameters[i].equals(HANDLE) ? type.changeParameterType(i, long.class) : type;
        }
        return MethodHandles.explicitCastArguments(function, type);
    }

    static long handleIn(MemorySegment place) {
        return MPICH ? place.get(JAVA_INT, 0) : place.get(JAVA_LONG, 0);
    }

    static MemorySegment putHandle(MemorySegment place, long handle) {
        if (MPICH) {
            place.set(JAVA_INT, 0, (int) handle);
        } else {
            place.set(JAVA_LONG, 0, handle);
        }
        return place;
    }

    private static Handle predefined(String openMpi, int mpich) {
        if (MPICH && LIBRARY.find(openMpi).isPresent()) {
            throw new MpiException(PATH + " is Open MPI's libmpi, but its launcher is of the MPICH family");
        }
        return new Handle(MPICH ? mpich : symbol(openMpi).address());
    }

    private static Object plain(Object argument) {
        if (!(argument instanceof Handle handle)) {
            return argument;
        }
        return MPICH ? (Object) (int) handle.value() : (Object) handle.value();
    }

    /** Calls a function with ints, longs and pointers. It is too slow for the functions that carry messages. */
    static void call(String action, String name, Object... given) {
        Object[] arguments = Arrays.stream(given).map(Libmpi::plain).toArray();
        MethodHandle function = FUNCTIONS.computeIfAbsent(
                name,
                unused -> function(
                        name, Arrays.stream(arguments).map(Libmpi::layout).toArray(MemoryLayout[]::new)));
        try {
            check((int) function.invokeWithArguments(arguments));
        } catch (Throwable e) {
            throw failed(action, e);
        }
    }

    /** Calls a function whose last parameter receives a handle. */
    static Handle create(String action, String name, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return new Handle(handleIn(callWith(arena.allocate(JAVA_LONG), action, name, arguments)));
        }
    }

    /** Calls a function whose last parameter receives an int. */
    static int query(String action, String name, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return callWith(arena.allocate(JAVA_INT), action, name, arguments).get(JAVA_INT, 0);
        }
    }

    /** Calls a function that takes a pointer to the handle that it frees. */
    static void free(String action, String name, Handle handle) {
        try (Arena arena = Arena.ofConfined()) {
            call(action, name, putHandle(arena.allocate(JAVA_LONG), handle.value()));
        }
    }

    static void check(int code) {
        if (code != 0) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment text = arena.allocate(MAX_ERROR_STRING + 1);
                query("explain error " + code, "MPI_Error_string", code, text);
                throw new MpiException(text.getString(0));
            }
        }
    }

    static MpiException failed(String action, Throwable cause) {
        if (cause instanceof Error error) {
            throw error;
        }
        return new MpiException("cannot " + action + ": " + cause.getMessage(), cause);
    }

    static MemorySegment callWith(MemorySegment result, String action, String name, Object... arguments) {
        Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = result;
        call(action, name, all);
        return result;
    }

    private static MemoryLayout layout(Object argument) {
        if (argument instanceof Integer) {
            return JAVA_INT;
        }
        return argument instanceof Long ? JAVA_LONG : ADDRESS;
    }

    private static SymbolLookup load() {
        try {
            return SymbolLookup.libraryLookup(Path.of(PATH), Arena.global());
        } catch (IllegalArgumentException e) {
            throw new MpiException(Transports.LIBMPI + " is \"" + PATH + "\", which cannot be loaded as a library", e);
        }
    }

    private static MemorySegment symbol(String name) {
        return LIBRARY.find(name)
                .orElseThrow(() -> new MpiException(
                        PATH + " is not the libmpi of " + (MPICH ? "an MPICH" : "Open MPI") + ": it lacks " + name));
    }
}
