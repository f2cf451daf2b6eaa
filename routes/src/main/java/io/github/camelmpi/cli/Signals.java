package io.github.camelmpi.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * From {@link #listen} on, Ctrl-C and SIGTERM interrupt the thread that opened it, and the JVM waits for that thread to clean
 * up and close it. The JVM then exits with 128 plus the signal's number, whatever the command returns.
 */
final class Signals implements AutoCloseable {

    private static volatile boolean received;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    /** After {@code patience} the JVM exits anyway, and the ranks halt because their link closes. */
    Signals(Duration patience) {
        Thread command = Thread.currentThread();
        hook = new Thread(() -> stop(command, patience), "camel-mpi-signal");
    }

    void listen() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    static boolean received() {
        return received;
    }

    private void stop(Thread command, Duration patience) {
        received = true;
        Terminal.endProgress();
        Terminal.notice("interrupted");
        command.interrupt();
        try {
            if (!closed.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                Terminal.notice("the work did not stop within " + Times.format(patience) + "; abandoning it");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            received = true;
        }
    }
}
