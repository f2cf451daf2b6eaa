package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.support.Durations;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;

/**
 * From {@link #listen} on, Ctrl-C and SIGTERM interrupt the thread that opened it, and the JVM waits for that thread to clean
 * up and close it. The JVM then exits with 128 plus the signal's number, whatever the command returns.
 */
public final class SignalHandler implements AutoCloseable {

    /** After this the JVM exits anyway, and the ranks halt because their link closes. */
    private static final Duration GRACE_PERIOD = Duration.ofSeconds(10);

    private static volatile boolean received;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread command = Thread.currentThread();
    private final Thread hook = new Thread(this::stop, "camel-mpi-signal");
    private volatile boolean listening;

    /**
     * From now on a signal makes the JVM wait, and no more. A launcher kills all ranks once the first has gone, so
     * those that only serve must stay while rank 0 cleans up.
     */
    public SignalHandler() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public void listen() {
        listening = true;
        if (received) {
            interruptCommand();
        }
    }

    public static boolean received() {
        return received;
    }

    /** After a signal mpirun gives an attached host one second, which is better spent cleaning up than waiting. */
    public static void shortenShutdownUnderMpirun(CamelContext context) {
        if (received && RankEnvironment.isUnderMpirun(System.getenv())) {
            context.getShutdownStrategy().setTimeUnit(TimeUnit.MILLISECONDS);
            context.getShutdownStrategy().setTimeout(100);
        }
    }

    private void interruptCommand() {
        Terminal.endProgress();
        Terminal.notice("interrupted");
        command.interrupt();
    }

    private void stop() {
        received = true;
        if (listening) {
            interruptCommand();
        }
        try {
            if (!closed.await(GRACE_PERIOD.toMillis(), TimeUnit.MILLISECONDS)) {
                Terminal.notice("the work did not stop within " + Durations.format(GRACE_PERIOD) + "; abandoning it");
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
