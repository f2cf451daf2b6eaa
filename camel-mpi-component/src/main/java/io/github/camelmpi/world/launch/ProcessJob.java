package io.github.camelmpi.world.launch;

import io.github.camelmpi.support.concurrent.Daemons;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job that is a launcher's process and everything that it started on this machine. */
final class ProcessJob implements Job {

    private static final Logger LOG = LoggerFactory.getLogger(ProcessJob.class);

    /** How long a launcher gets to end its ranks on other machines, which the host cannot reach. */
    private static final Duration REMOTE_GRACE = Duration.ofSeconds(4);

    /** A process inside a system call on a lost file system cannot be killed, and must not hold the world up. */
    private static final Duration KILL_DEADLINE = Duration.ofSeconds(10);

    private static final long POLL_MILLIS = 10;
    private static final int KILLED = 137;

    private final PosixSession session;
    private final JobLog log;
    private final boolean remote;
    private final Runnable cleanUp;
    private final CountDownLatch ending = new CountDownLatch(1);
    private final CompletableFuture<Exit> exit = new CompletableFuture<>();

    private ProcessJob(PosixSession session, JobLog log, boolean remote, Runnable cleanUp) {
        this.session = session;
        this.log = log;
        this.remote = remote;
        this.cleanUp = cleanUp;
    }

    /** @param cleanUp runs after the last process has gone, and before the exit is announced */
    static Job watch(PosixSession session, JobLog log, boolean remote, Runnable cleanUp) {
        ProcessJob job = new ProcessJob(session, log, remote, cleanUp);
        Daemons.start("camel-mpi-job", job::supervise);
        return job;
    }

    @Override
    public CompletableFuture<Exit> exit() {
        return exit;
    }

    @Override
    public void kill() {
        ending.countDown();
    }

    private void supervise() {
        Process launcher = session.launcher();
        try {
            List<Thread> readers = List.of(
                    read(launcher.getInputStream(), JobLog.Stream.OUT),
                    read(launcher.getErrorStream(), JobLog.Stream.ERR));
            Daemons.start("camel-mpi-launcher", () -> awaitLauncher(launcher));
            ending.await();
            if (remote) {
                askToEnd(launcher);
            }
            killAll();
            launcher.waitFor(1, TimeUnit.SECONDS);
            for (Thread reader : readers) {
                reader.join(TimeUnit.SECONDS.toMillis(2));
            }
        } catch (InterruptedException e) {
            session.members().forEach(ProcessHandle::destroyForcibly);
        } finally {
            cleanUp.run();
            exit.complete(new Exit(
                    launcher.isAlive() ? KILLED : launcher.exitValue(),
                    log.tail().firstDead(),
                    log.tail().toString()));
        }
    }

    /** {@link Process#onExit} would depend on the common pool, which the application may keep busy. */
    private void awaitLauncher(Process launcher) {
        try {
            launcher.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ending.countDown();
    }

    private void askToEnd(Process launcher) throws InterruptedException {
        if (launcher.isAlive()) {
            // From here on the launcher would name the ranks that it was asked to kill.
            log.tail().stopBlaming();
            launcher.toHandle().destroy();
        }
        long deadline = System.nanoTime() + REMOTE_GRACE.toNanos();
        while (!session.members().isEmpty() && System.nanoTime() - deadline < 0) {
            Thread.sleep(5 * POLL_MILLIS);
        }
    }

    private void killAll() throws InterruptedException {
        long deadline = System.nanoTime() + KILL_DEADLINE.toNanos();
        for (Set<ProcessHandle> left = session.members(); !left.isEmpty(); left = session.members()) {
            if (System.nanoTime() - deadline > 0) {
                LOG.warn("Processes {} of the job do not end", left);
                return;
            }
            // The launcher goes first, or it would report a rank that the host killed as the first to die.
            session.launcher().toHandle().destroyForcibly();
            left.forEach(ProcessHandle::destroyForcibly);
            Thread.sleep(POLL_MILLIS);
        }
    }

    private Thread read(InputStream output, JobLog.Stream stream) {
        return Daemons.start("camel-mpi-job-output", () -> log.read(output, stream));
    }
}
