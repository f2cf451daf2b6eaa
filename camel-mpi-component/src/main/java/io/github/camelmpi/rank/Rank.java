package io.github.camelmpi.rank;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.support.concurrent.PauseAwareClock;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.wire.link.LinkConnector;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A rank's control thread. It polls for frames, keeps the heartbeat and enforces timeouts, and never blocks, so a rank
 * stays in touch whatever its task does.
 */
public final class Rank {

    private static final long WATCH_NANOS = 2_000_000;

    private final Channel world;
    private final Uplink uplink;
    private final IdleStrategy idle = IdleStrategy.eventLoop();
    private final PauseAwareClock clock = new PauseAwareClock();
    private final Consumer<Frame> frames = this::accept;
    private @Nullable TaskRunner runner;
    private long watchedAt = System.nanoTime();
    private long heartbeatSentAt;
    private long heardAt;
    private boolean heard;
    private boolean stopped;
    private boolean halted;

    private Rank(Channel world, Uplink uplink) {
        this.world = world;
        this.uplink = uplink;
    }

    /**
     * Serves the host on the calling thread until it says stop. Every rank of the transport must call it.
     *
     * @param environment where rank 0 finds the link and its secret
     * @param whenLost runs if the host or rank 0 is lost, before the running task is cancelled and the tasks are
     *     closed; a rank that is a process halts there
     * @return whether it stopped in good order, so that MPI can be finalised
     */
    public static boolean serve(Transport transport, Map<String, String> environment, Consumer<Throwable> whenLost) {
        Channel control = transport.world().duplicate();
        try (Uplink uplink = control.rank() == 0
                ? new Relay(control, LinkConnector.connect(environment))
                : new WorkerUplink(control)) {
            if (!new Rank(transport.world(), uplink).run(whenLost)) {
                return false;
            }
        } catch (IOException e) {
            whenLost.accept(e);
            return false;
        }
        control.close();
        return true;
    }

    private boolean run(Consumer<Throwable> whenLost) {
        try {
            while (!(stopped && uplink.isDrained())) {
                cycle();
            }
            return true;
        } catch (IOException | RuntimeException | Error e) {
            try {
                // After any other fault this rank must be the first to end, so that the launcher names it.
                if (e instanceof IOException) {
                    uplink.haltOthers();
                }
            } finally {
                whenLost.accept(e);
                if (runner != null) {
                    runner.queue().stop();
                }
            }
            return false;
        }
    }

    private void cycle() throws IOException {
        TaskRunner tasks = runner;
        if (tasks != null) {
            long now = System.nanoTime();
            if (now - watchedAt >= WATCH_NANOS) {
                watchedAt = now;
                tasks.queue().watch(now, tasks.settings().interruptTimeoutNanos());
                sendOutbox(tasks.queue());
                keepHeartbeat(tasks.settings());
            } else if (tasks.queue().isUrgent()) {
                sendOutbox(tasks.queue());
            }
        }
        boolean moved = uplink.poll(frames);
        if (halted) {
            throw new EOFException("the host is gone");
        }
        if (moved) {
            idle.reset();
        } else if (!idle.spin()) {
            uplink.sleep(idle.parkNanos(), tasks != null && tasks.queue().isBusy());
        }
    }

    private void sendOutbox(TaskQueue queue) {
        for (Frame frame : queue.takeOutbox()) {
            if (!stopped) {
                uplink.send(frame);
                stopped = frame instanceof Frame.Stopped;
            }
        }
    }

    private void keepHeartbeat(RankSettings settings) throws IOException {
        long now = clock.now();
        if (heard) {
            heard = false;
            heardAt = now;
        }
        // Twice the timeout, so that the host, which can say who fell silent, reports it first.
        boolean expected = uplink.expectsHeartbeats() && (world.rank() > 0 || !settings.linkMayPause());
        if (expected && now - heardAt > 2 * settings.heartbeatTimeoutNanos()) {
            throw new IOException((world.rank() == 0 ? "the host" : "rank 0") + " has fallen silent");
        }
        if (now - heartbeatSentAt >= settings.heartbeatNanos() && (!stopped || world.rank() == 0)) {
            heartbeatSentAt = now;
            uplink.sendHeartbeat();
        }
    }

    private void accept(Frame frame) {
        heard = true;
        if (frame instanceof Frame.Halt) {
            halted = true;
        } else if (runner != null) {
            accept(frame, runner);
        } else if (frame instanceof Frame.Welcome welcome) {
            runner = new TaskRunner(world, welcome, uplink::wake);
            runner.start();
        }
    }

    private static void accept(Frame frame, TaskRunner runner) {
        if (frame instanceof Frame.Tasks tasks) {
            runner.queue().add(tasks.assignments());
        } else if (frame instanceof Frame.Recall) {
            runner.queue().giveBack(id -> true);
        } else if (frame instanceof Frame.Cancel cancel) {
            long[] ids = cancel.ids();
            Arrays.sort(ids);
            runner.queue().cancel(id -> Arrays.binarySearch(ids, id) >= 0);
        } else if (frame instanceof Frame.StopEarly stop) {
            runner.queue().stopEarly(stop.id(), stop.graceNanos());
        } else if (frame instanceof Frame.Named named) {
            runner.register(named);
        } else if (frame instanceof Frame.Stop) {
            runner.queue().stop();
        } else if (!(frame instanceof Frame.Heartbeat)) {
            throw new IllegalStateException(
                    "a rank cannot take frame=" + frame.getClass().getSimpleName());
        }
    }
}
