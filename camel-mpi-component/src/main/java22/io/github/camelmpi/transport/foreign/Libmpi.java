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
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Open MPI's C library. Its handles are pointers, and the predefined ones are the addresses of its symbols; the
 * constants here are those of its {@code mpi.h} in versions 4 and 5.
 */
@SuppressWarnings("restricted")
final class Libmpi {

    static final int THREAD_MULTIPLE = 3;
    static final int ANY_SOURCE = -1;
    static final int MODE_WRONLY = 4;

    /** The size of an {@code MPI_Status}, whose first field is the source. */
    static final int STATUS_BYTES = 24;

    private static final int MAX_ERROR_STRING = 256;
    private static final String PATH = System.getProperty(Transports.LIBMPI, "");
    private static final SymbolLookup LIBRARY = load();
    private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();

    static final MemorySegment COMM_WORLD = symbol("ompi_mpi_comm_world");
    static final MemorySegment BYTE = symbol("ompi_mpi_byte");
    static final MemorySegment ERRORS_RETURN = symbol("ompi_mpi_errors_return");

    private Libmpi() {}

    static MethodHandle function(String name, MemoryLayout... parameters) {
        return Linker.nativeLinker().downcallHandle(symbol(name), FunctionDescriptor.of(JAVA_INT, parameters));
    }

    /** Calls a function with ints, longs and pointers. It is too slow for the functions that carry messages. */
    static void call(String action, String name, Object... arguments) {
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
    static MemorySegment create(String action, String name, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return callWith(arena.allocate(ADDRESS), action, name, arguments).get(ADDRESS, 0);
        }
    }

    /** Calls a function whose last parameter receives an int. */
    static int query(String action, String name, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return callWith(arena.allocate(JAVA_INT), action, name, arguments).get(JAVA_INT, 0);
        }
    }

    /** Calls a function that takes a pointer to the handle that it frees. */
    static void free(String action, String name, MemorySegment handle) {
        try (Arena arena = Arena.ofConfined()) {
            call(action, name, arena.allocateFrom(ADDRESS, handle));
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

    private static MemorySegment callWith(MemorySegment result, String action, String name, Object[] arguments) {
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
                .orElseThrow(() -> new MpiException(PATH + " is not Open MPI's libmpi: it lacks " + name));
    }
}
