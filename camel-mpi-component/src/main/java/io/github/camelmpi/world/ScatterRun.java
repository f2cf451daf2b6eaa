package io.github.camelmpi.world;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.flow.InputBatcher;
import io.github.camelmpi.world.flow.Window;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.ReadyQueue;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.schedule.TaskOwner;
import io.github.camelmpi.world.supervise.WorldLoop;
import io.github.camelmpi.world.supervise.WorldSupervisor;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One scatter, shared by three threads. A feeder takes elements, so a source that blocks holds back no result; the
 * world's loop puts completions in the {@link Window}; and the caller decodes them.
 */
final class ScatterRun implements Scatter, TaskOwner, WorldSupervisor.TaskSource {

    private final OutcomeDecoder decoder;
    private final TaskDefinition definition;
    private final ReadyQueue queue;
    private final InputBatcher batcher;

    /** The element that the feeder is at. */
    private final ByteWriter encoded;

    /** The result that the caller is at. */
    private final ByteReader valueReader = new ByteReader(Slice.EMPTY);

    private final Window window;
    private final WorldLoop loop;
    private final WorldSupervisor supervisor;
    private final FutureTask<Void> feeding;
    private final Runnable wakeBoth = this::wakeBoth;
    private boolean wakeScheduled;

    private final int maxFailures;
    private int failures;

    /** The failure that has reached {@link #maxFailures}. Nothing after it is delivered. */
    private volatile @Nullable Completion lastFailure;

    /** An encoded result keeps its whole frame in memory, so each frame counts once, in full. */
    private byte @Nullable [] lastFrame;

    private volatile @Nullable Thread feeder;
    private volatile @Nullable Thread reader;
    private volatile @Nullable Throwable failure;
    private volatile boolean exhausted;
    private volatile boolean closed;

    ScatterRun(
            TaskPreparer preparer,
            OutcomeDecoder decoder,
            TaskSpec spec,
            Iterator<?> inputs,
            Window window,
            WorldLoop loop,
            WorldSupervisor supervisor) {
        TaskPreparer.Prepared prepared = preparer.onAnyRank(spec);
        encoded = preparer.newWriter();
        this.decoder = decoder;
        this.window = window;
        this.loop = loop;
        this.supervisor = supervisor;
        definition = prepared.definition();
        maxFailures = spec.maxFailures();
        queue = new ReadyQueue(prepared.queue(), window::holdsTooMuch);
        batcher = new InputBatcher(definition, queue, this, spec.exchangeId().orElse(null));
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
                submit(inputs.next());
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
            loop.execute(closed || lastFailure != null ? this::cancel : () -> supervisor.exhausted(this));
        }
    }

    private boolean awaitRoom() {
        while (isFeeding() && !window.hasRoom()) {
            LockSupport.park(this);
        }
        return isFeeding();
    }

    private boolean isFeeding() {
        return !closed && !exhausted && lastFailure == null;
    }

    private void submit(@Nullable Object input) {
        boolean taken;
        long index = window.nextIndex();
        try {
            Payloads.write(encoded.clear(), input);
            window.fed(encoded.size() + definition.descriptor().headers().length());
            taken = !batcher.add(index, encoded) || loop.execute(this::schedule);
        } catch (PayloadException e) {
            window.fed(0);
            taken = loop.execute(() -> put(Completion.refused(index, e), 0, 0));
        }
        if (!taken) {
            cutOff(supervisor.stopped());
        }
    }

    private void schedule() {
        batcher.take().forEach(supervisor.scheduler()::add);
    }

    @Override
    public void finished(ScheduledTask task, Completion completion) {
        Result first = completion instanceof Completion.Successes run
                ? run.answer(0).result()
                : completion instanceof Completion.Answer answer ? answer.result() : null;
        int resultBytes = 0;
        if (first != null && (first.value().bytes() != lastFrame || BufferPool.isOnlyUser(first.value()))) {
            lastFrame = first.value().bytes();
            resultBytes = lastFrame.length;
        }
        put(completion, task.bytes(completion.count()), resultBytes);
    }

    private void put(Completion completion, long inputBytes, int resultBytes) {
        if (failures == maxFailures) {
            return;
        }
        window.put(completion, inputBytes, resultBytes);
        if (!completion.succeeded() && ++failures == maxFailures) {
            lastFailure = completion;
            feeding.cancel(true);
            loop.execute(this::cancel);
        }
        if (!wakeScheduled) {
            wakeScheduled = true;
            loop.afterCycle(wakeBoth);
        }
    }

    private void wakeBoth() {
        wakeScheduled = false;
        lastFrame = null;
        LockSupport.unpark(reader);
        if (window.isShortOfBytes()) {
            LockSupport.unpark(feeder);
        }
    }

    @Override
    public String task() {
        return definition.name();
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
            // Read first, so that the outcomes before it are in the window.
            Completion last = lastFailure;
            if (window.hasNext()) {
                return true;
            }
            if (last != null) {
                throw tooManyFailures(last);
            }
            if (exhausted && window.isEmpty() && lastFailure == null) {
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
                throw new MpiException("interrupted while waiting for task " + definition.name());
            }
        }
        return false;
    }

    private MpiException tooManyFailures(Completion last) {
        String reason = decoder.decode(definition.name(), last) instanceof Outcome.Failure failed
                ? "; the last: " + ErrorTally.headline(failed.reason())
                : "";
        return new MpiException("stopped after " + maxFailures + (maxFailures == 1 ? " failure" : " failures")
                + " (maxFailures, --max-failures)" + reason);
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
        int place = window.placeInCompletion();
        boolean heldTooMuch = place == 0 && window.holdsTooMuch();
        Completion completion = take();
        if (heldTooMuch && !window.holdsTooMuch()) {
            loop.execute(() -> {});
        }
        return completion instanceof Completion.Successes run
                ? decoder.decode(definition.name(), run, place)
                : decoder.decode(definition.name(), completion);
    }

    @Override
    public void takeValues(ObjLongConsumer<@Nullable Object> values) {
        while (window.current() instanceof Completion.Successes run) {
            int place = window.placeInCompletion();
            Object value;
            try {
                value = Payloads.decode(run.frame().moveToValue(run.from() + place, valueReader));
            } catch (RuntimeException | OutOfMemoryError nextTellsWhy) {
                return;
            }
            take();
            values.accept(value, run.index() + place);
        }
    }

    private Completion take() {
        Completion completion = window.take();
        if (window.isTimeToRefill()) {
            LockSupport.unpark(feeder);
        }
        return completion;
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
        supervisor.scheduler().cancel(queue);
        supervisor.exhausted(this);
    }
}
