package io.github.camelmpi.world.host;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.schedule.Lane;
import io.github.camelmpi.world.schedule.Receiver;
import io.github.camelmpi.world.schedule.Ticket;
import io.github.camelmpi.world.supervise.Supervisor;
import io.github.camelmpi.world.supervise.WorldLoop;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One scatter, shared by three threads. A feeder takes elements, so a source that blocks holds back no result; the
 * world's loop puts outcomes in the {@link Window}; and the caller reads them.
 */
final class ScatterRun implements Scatter, Receiver, Supervisor.Feed {

    private final Desk desk;
    private final io.github.camelmpi.world.schedule.Order order;
    private final Lane lane;
    private final Intake intake;
    private final Window window;
    private final WorldLoop loop;
    private final Supervisor supervisor;
    private final FutureTask<Void> feeding;
    private final Runnable wakeBoth = this::wakeBoth;
    private boolean wakeScheduled;
    private volatile @Nullable Thread feeder;
    private volatile @Nullable Thread reader;
    private volatile @Nullable Throwable failure;
    private volatile boolean exhausted;
    private volatile boolean closed;

    ScatterRun(Desk desk, Desk.Route route, Iterator<?> inputs, Window window, WorldLoop loop, Supervisor supervisor) {
        this.desk = desk;
        this.window = window;
        this.loop = loop;
        this.supervisor = supervisor;
        order = route.order();
        lane = new Lane(route.lane().members(), window::holdsTooMuch);
        intake = new Intake(order, lane, this);
        feeding = new FutureTask<>(() -> feed(inputs), null);
    }

    void start(ExecutorService feeders) {
        if (loop.execute(() -> supervisor.open(this))) {
            HostedWorld.deliver(feeders, feeding);
        } else {
            cutOff(supervisor.stopped());
        }
    }

    private void feed(Iterator<?> inputs) {
        feeder = Thread.currentThread();
        try {
            while (awaitRoom() && inputs.hasNext()) {
                hand(inputs.next());
            }
        } catch (RuntimeException | Error e) {
            if (failure == null) {
                failure = e;
            }
        } finally {
            feeder = null;
            exhausted = true;
            LockSupport.unpark(reader);
            // An element may have slipped in behind the cancellation.
            loop.execute(closed ? this::cancel : () -> supervisor.exhausted(this));
        }
    }

    private boolean awaitRoom() {
        while (!closed && !exhausted && !window.hasRoom()) {
            LockSupport.park(this);
        }
        return !closed && !exhausted;
    }

    private void hand(@Nullable Object input) {
        boolean taken;
        long index = window.nextIndex();
        try {
            Slice encoded = desk.encode(input);
            window.fed(encoded.length() + order.call().headers().length());
            taken = !intake.add(index, encoded) || loop.execute(this::schedule);
        } catch (PayloadException e) {
            window.fed(0);
            taken = loop.execute(() -> put(new Outcome.Failure(index, -1, "", 1, 0, e), 0, 0));
        }
        if (!taken) {
            cutOff(supervisor.stopped());
        }
    }

    private void schedule() {
        intake.take().forEach(supervisor.scheduler()::add);
    }

    @Override
    public void settled(Ticket ticket, Outcome outcome, int resultBytes) {
        put(outcome, ticket.bytes(), resultBytes);
    }

    private void put(Outcome outcome, int inputBytes, int resultBytes) {
        window.put(outcome, inputBytes, resultBytes);
        if (!wakeScheduled) {
            wakeScheduled = true;
            loop.afterCycle(wakeBoth);
        }
    }

    private void wakeBoth() {
        wakeScheduled = false;
        LockSupport.unpark(reader);
        if (window.isShortOfBytes()) {
            LockSupport.unpark(feeder);
        }
    }

    @Override
    public void cutOff(MpiException reason) {
        failure = reason;
        window.seal();
        exhausted = true;
        feeding.cancel(true);
        LockSupport.unpark(reader);
    }

    @Override
    public boolean hasNext() {
        while (!closed) {
            if (window.hasNext()) {
                return true;
            }
            if (exhausted && window.isEmpty()) {
                return endOfInput();
            }
            if (reader == null || !reader.equals(Thread.currentThread())) {
                reader = Thread.currentThread();
                continue;
            }
            LockSupport.unpark(feeder);
            LockSupport.park(this);
            if (Thread.currentThread().isInterrupted()) {
                close();
                throw new MpiException(
                        "interrupted while waiting for task " + order.spec().name());
            }
        }
        return false;
    }

    private boolean endOfInput() {
        Throwable thrown = failure;
        if (thrown instanceof RuntimeException e) {
            throw e;
        }
        if (thrown instanceof Error e) {
            throw e;
        }
        return false;
    }

    @Override
    public Outcome next() {
        // An outcome that hasNext promised is given even if another thread has closed the scatter since.
        if (!window.hasNext() && !hasNext()) {
            throw new NoSuchElementException();
        }
        boolean heldTooMuch = window.holdsTooMuch();
        Outcome outcome = window.take();
        if (window.isTimeToRefill()) {
            LockSupport.unpark(feeder);
        }
        if (heldTooMuch && !window.holdsTooMuch()) {
            loop.execute(() -> {});
        }
        return outcome;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            feeding.cancel(true);
            LockSupport.unpark(reader);
            if (!exhausted || !window.isEmpty()) {
                loop.execute(this::cancel);
            }
        }
    }

    private void cancel() {
        supervisor.scheduler().cancel(lane);
        supervisor.exhausted(this);
    }
}
