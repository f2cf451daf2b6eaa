package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A child that {@link PosixSpawn} has started. As with the JDK's, a thread waits for it, and then closes its input. */
final class SpawnedProcess extends Process {

    private static final int SIGNAL_BITS = 0x7f;

    /** For a child that something else has collected, so that its status is lost. */
    private static final int UNKNOWN = 255;

    private final int pid;
    private final InputPipe input;
    private final Optional<Path> inputName;
    private final CountDownLatch exited = new CountDownLatch(1);
    private volatile int status;

    private SpawnedProcess(int pid, int input) {
        this.pid = pid;
        this.input = new InputPipe(input);
        inputName = new ProcFiles(Path.of("/proc/self")).nameOf(input);
    }

    static Process watch(int pid, int input, Executor threads) {
        SpawnedProcess process = new SpawnedProcess(pid, input);
        try {
            threads.execute(process::collect);
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            process.destroy();
            process.collect();
            throw noThread;
        }
        return process;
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
        input.close();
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
            Libc.kill(-pid, Libc.SIGKILL);
        }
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
