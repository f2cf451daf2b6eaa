package io.github.camelmpi.world;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskOwner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The future of one submitted task. */
final class Submission extends CompletableFuture<Outcome> implements TaskOwner {

    private final HostedWorld world;
    private final TaskSpec spec;
    private final Executor completer;

    /** Dropped when it finishes, so that a future that is kept does not keep the input. */
    private volatile @Nullable ScheduledTask task;

    private Submission(HostedWorld world, TaskSpec spec, Executor completer) {
        this.world = world;
        this.spec = spec;
        this.completer = completer;
    }

    static Submission start(
            HostedWorld world,
            TaskPreparer.Prepared prepared,
            @Nullable String exchangeId,
            Slice input,
            Executor completer) {
        Submission submission = new Submission(world, prepared.spec(), completer);
        ScheduledTask task = ScheduledTask.onAnyRank(prepared.definition(), prepared.queue(), submission, 0, input)
                .forExchange(exchangeId);
        submission.task = task;
        world.admit(task, task.bytes(), submission);
        return submission;
    }

    @Override
    public void finished(ScheduledTask finished, Completion completion) {
        task = null;
        world.release(finished.bytes());
        String name = finished.definition().name();
        HostedWorld.deliver(completer, () -> complete(world.decoder.decode(name, completion)));
    }

    @Override
    public void reported(ScheduledTask running, long step, double loss) {
        try {
            spec.reportListener()
                    .ifPresent(listener -> listener.reported(step, loss, grace -> world.stopEarly(running, grace)));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Submission.class).warn("A report listener failed", e);
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        ScheduledTask unfinished = task;
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (unfinished != null) {
            world.cancel(unfinished);
        }
        return cancelled;
    }
}
