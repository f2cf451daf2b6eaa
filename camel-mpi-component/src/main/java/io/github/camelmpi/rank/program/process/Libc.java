package io.github.camelmpi.rank.program.process;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The C library's calls for starting a process and serving it, on 64-bit Linux. Addresses are plain numbers, which JNA passes fastest.
 * Using the class fails with a {@link LinkageError} before glibc 2.34, and where JNA cannot load its own library.
 */
@SuppressWarnings("checkstyle:MethodName")
final class Libc {

    static final int EINTR = 4;
    static final int SIGKILL = 9;
    private static final int POLLIN = 0x01;
    static final int POLLHUP = 0x10;
    static final long SYS_PIDFD_OPEN = 434;
    static final int O_CLOEXEC = 0x80000;
    static final short POSIX_SPAWN_SETSIGMASK = 0x08;
    static final short POSIX_SPAWN_SETSID = 0x80;

    static {
        if (Native.POINTER_SIZE != Long.BYTES) {
            throw new UnsatisfiedLinkError("addresses here do not have 64 bits");
        }
        Native.register(Libc.class, NativeLibrary.getProcess());
    }

    private Libc() {}

    static native int posix_spawn(int[] pid, long path, long actions, long attributes, long argv, long envp);

    static native int posix_spawnattr_init(long attributes);

    static native int posix_spawnattr_setflags(long attributes, short flags);

    static native int posix_spawn_file_actions_init(long actions);

    static native int posix_spawn_file_actions_destroy(long actions);

    static native int posix_spawn_file_actions_adddup2(long actions, int descriptor, int target);

    static native int posix_spawn_file_actions_addchdir_np(long actions, long path);

    static native int posix_spawn_file_actions_addclosefrom_np(long actions, int lowest);

    static native int pipe2(int[] ends, int flags);

    static native long write(int descriptor, byte[] bytes, long count);

    static native long read(int descriptor, byte[] bytes, long count);

    static native long syscall(long number, long first, long second);

    private static native int poll(byte[] requests, long count, int millis);

    static native int close(int descriptor);

    static native int kill(int pid, int signal);

    static native int waitpid(int pid, int[] status, int options);

    /** Waits at most so long for a descriptor to be readable or hung up, and returns which it is; 0 if neither. */
    static int awaitReadable(int descriptor, int millis) {
        ByteBuffer request = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
        request.putInt(0, descriptor).putShort(Integer.BYTES, (short) POLLIN);
        return poll(request.array(), 1, millis) > 0 ? request.getShort(Integer.BYTES + Short.BYTES) : 0;
    }

    static boolean wasInterrupted() {
        return Native.getLastError() == EINTR;
    }
}
