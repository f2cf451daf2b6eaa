package io.github.camelmpi.rank.program.process;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Starts a program with one {@code exec}. Through the JDK it takes three, for its own helper, {@code setsid} and the
 * program, and each costs as much as a small program's whole run.
 */
final class PosixSpawn {

    /** More than any C library takes for its attributes, or for its list of actions. */
    private static final int STRUCT_BYTES = 1024;

    private static final int MOST_BYTES = 256 << 10;

    private final Charset charset;

    /** The attributes, the actions, the inherited variables, and then one start's strings and arrays. */
    private final ByteBuffer memory = ByteBuffer.allocateDirect(MOST_BYTES).order(ByteOrder.nativeOrder());

    private final long base = Pointer.nativeValue(Native.getDirectBufferPointer(memory));

    private record Variable(String value, long address) {}

    private final Map<String, Variable> inherited = new HashMap<>();
    private final int keptBytes;

    private PosixSpawn(Map<String, String> variables, Charset charset) {
        this.charset = charset;
        Libc.posix_spawnattr_init(base);
        // As with the JDK, which before version 20 passes its own blocked signals on.
        int mask = Runtime.version().feature() < 20 ? 0 : Libc.POSIX_SPAWN_SETSIGMASK;
        Libc.posix_spawnattr_setflags(base, (short) (Libc.POSIX_SPAWN_SETSID | mask));
        memory.position(2 * STRUCT_BYTES);
        variables.forEach((name, value) -> inherited.put(name, new Variable(value, put(name + "=" + value))));
        keptBytes = memory.position();
    }

    /**
     * Empty if this machine lacks the calls, or there is a variable whose bytes only the JDK can pass on.
     *
     * @param variables those that most programs will have
     */
    static Optional<PosixSpawn> load(Map<String, String> variables, Charset charset) {
        if (variables.toString().indexOf('\uFFFD') >= 0) {
            return Optional.empty();
        }
        try {
            return Optional.of(new PosixSpawn(variables, charset));
        } catch (LinkageError | BufferOverflowException e) {
            LoggerFactory.getLogger(PosixSpawn.class).debug("Programs start through setsid: {}", e.toString());
            return Optional.empty();
        }
    }

    /** Empty if nothing has started, as for a script without a {@code #!} line or a very long command. */
    synchronized Optional<Process> start(SessionLeader leader) {
        String executable = leader.executable().orElse(null);
        long actions = base + STRUCT_BYTES;
        if (executable == null || Libc.posix_spawn_file_actions_init(actions) != 0) {
            return Optional.empty();
        }
        int[][] pipes = {{-1, -1}, {-1, -1}, {-1, -1}};
        int[] pid = new int[1];
        boolean started = false;
        try {
            started = connect(pipes, actions) && spawn(executable, leader, actions, pid);
        } catch (BufferOverflowException | IllegalArgumentException doesNotFit) {
            return Optional.empty();
        } finally {
            Libc.posix_spawn_file_actions_destroy(actions);
            for (int stream = 0; stream < pipes.length; stream++) {
                Libc.close(pipes[stream][childsEnd(stream)]);
                if (!started) {
                    Libc.close(pipes[stream][1 - childsEnd(stream)]);
                }
            }
        }
        return started
                ? Optional.of(new SpawnedProcess(pid[0], pipes[0][1], pipes[1][0], pipes[2][0]))
                : Optional.empty();
    }

    /** Makes a pipe for each standard stream. One that took a stream's own number could be overwritten in the child. */
    private static boolean connect(int[][] pipes, long actions) {
        for (int stream = 0; stream < pipes.length; stream++) {
            if (Libc.pipe2(pipes[stream], Libc.O_CLOEXEC) != 0
                    || pipes[stream][0] < pipes.length
                    || Libc.posix_spawn_file_actions_adddup2(actions, pipes[stream][childsEnd(stream)], stream) != 0) {
                return false;
            }
        }
        return true;
    }

    private static int childsEnd(int stream) {
        return stream == 0 ? 0 : 1;
    }

    private boolean spawn(String executable, SessionLeader leader, long actions, int[] pid) {
        memory.position(keptBytes);
        long[] words = new long[leader.command().size() + 1];
        for (int i = 0; i < leader.command().size(); i++) {
            words[i] = put(leader.command().get(i));
        }
        return Libc.posix_spawn_file_actions_addclosefrom_np(actions, 3) == 0
                && Libc.posix_spawn_file_actions_addchdir_np(actions, put(leader.directory())) == 0
                && Libc.posix_spawn(
                                pid,
                                put(executable),
                                actions,
                                base,
                                putArray(words),
                                putArray(putVariables(leader.environment())))
                        == 0;
    }

    /** Returns the address of a C string. */
    private long put(Object text) {
        String string = text.toString();
        if (string.indexOf(0) >= 0) {
            throw new IllegalArgumentException("a C string cannot hold a NUL");
        }
        long address = base + memory.position();
        memory.put(string.getBytes(charset)).put((byte) 0);
        return address;
    }

    /** Returns the address of each, and a null after the last. */
    private long[] putVariables(Map<String, String> environment) {
        long[] addresses = new long[environment.size() + 1];
        int count = 0;
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            Variable known = inherited.get(variable.getKey());
            addresses[count++] = known != null && known.value().equals(variable.getValue())
                    ? known.address()
                    : put(variable.getKey() + "=" + variable.getValue());
        }
        return addresses;
    }

    private long putArray(long[] addresses) {
        memory.put(new byte[-memory.position() & (Long.BYTES - 1)]);
        long array = base + memory.position();
        memory.asLongBuffer().put(addresses);
        memory.position(memory.position() + addresses.length * Long.BYTES);
        return array;
    }
}
