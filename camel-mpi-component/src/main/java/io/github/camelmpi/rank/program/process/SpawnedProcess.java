package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * A child that {@link PosixSpawn} has started. Unless it exits at once, a thread waits for it, as with the JDK's.
 */
final class SpawnedProcess extends Process {

    private static final ProcFiles OWN_FILES = new ProcFiles(Path.of("/proc/self"));
    private static final int SIGNAL_BITS = 0x7f;

    /** For a child that something else has collected, so that its status is lost. */
    private static final int UNKNOWN = 255;

    /** Past this, the threads that a program gets cost little beside it. One that fills a pipe waits as long. */
    private static final int AT_ONCE_MILLIS = 4;

    private final int pid;
    private final List<SpawnedOutput> outputs;
    private final InputPipe input;
    private final Optional<Path> inputName;
    private final CountDownLatch exited = new CountDownLatch(1);
    private volatile int status;

    /** The caller closes its input and its outputs, and calls {@link #watch}. */
    SpawnedProcess(int pid, int input, int output, int error) {
        this.pid = pid;
        this.input = new InputPipe(input);
        outputs = List.of(new SpawnedOutput(output), new SpawnedOutput(error));
        inputName = OWN_FILES.nameOf(input);
    }

    /** Standard output and standard error. */
    List<SpawnedOutput> outputs() {
        return outputs;
    }

    /** Waits a moment for the exit, and leaves any longer wait to a thread. */
    void watch(Executor threads) {
        if (exitsAtOnce()) {
            collect();
            return;
        }
        try {
            threads.execute(this::collect);
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            destroy();
            collect();
            throw noThread;
        }
    }

    /** False before Linux 5.3, which cannot wait for a child for a limited time. */
    private boolean exitsAtOnce() {
        int descriptor = (int) Libc.syscall(Libc.SYS_PIDFD_OPEN, pid, 0);
        if (descriptor < 0) {
            return false;
        }
        boolean ended = Libc.awaitReadable(descriptor, AT_ONCE_MILLIS) != 0;
        Libc.close(descriptor);
        return ended;
    }

    /** The name of the pipe that is a process's standard input. The JDK's tell it only while they live. */
    static Optional<Path> inputOf(Process process) {
        return process instanceof SpawnedProcess spawned
                ? spawned.inputName
                : ProcFiles.of(process.pid()).pipe(0);
    }

    private void collect() {
        int[] raw = new int[1];
        int found = Libc.waitpid(pid, raw, 0);
        while (found < 0 && Libc.wasInterrupted()) {
            found = Libc.waitpid(pid, raw, 0);
        }
        int signal = raw[0] & SIGNAL_BITS;
        status = found < 0 ? UNKNOWN : signal == 0 ? (raw[0] >> Byte.SIZE) & 0xff : 128 + signal;
        exited.countDown();
    }

    @Override
    public long pid() {
        return pid;
    }

    @Override
    public OutputStream getOutputStream() {
        return input;
    }

    @Override
    public InputStream getInputStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public InputStream getErrorStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() throws InterruptedException {
        exited.await();
        return status;
    }

    @Override
    public boolean waitFor(long time, TimeUnit unit) throws InterruptedException {
        return exited.await(time, unit);
    }

    @Override
    public boolean isAlive() {
        return exited.getCount() > 0;
    }

    @Override
    public int exitValue() {
        if (isAlive()) {
            throw new IllegalThreadStateException("process " + pid + " has not exited");
        }
        return status;
    }

    @Override
    public void destroy() {
        if (isAlive()) {
            killGroup();
        }
    }

    void killGroup() {
        Libc.kill(-pid, Libc.SIGKILL);
    }

    /** The lock keeps a write from reaching another file that has taken the descriptor's number. */
    private static final class InputPipe extends OutputStream {

        private int descriptor;

        InputPipe(int descriptor) {
            this.descriptor = descriptor;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte});
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            int at = offset;
            while (at < offset + length) {
                byte[] part = Arrays.copyOfRange(bytes, at, at + Math.min(offset + length - at, 1 << 16));
                long written = Libc.write(descriptor, part, part.length);
                if (written < 0 && !Libc.wasInterrupted()) {
                    throw new IOException("the pipe is closed");
                }
                at += (int) Math.max(0, written);
            }
        }

        @Override
        public synchronized void close() {
            if (descriptor >= 0) {
                Libc.close(descriptor);
                descriptor = -1;
            }
        }
    }
}
