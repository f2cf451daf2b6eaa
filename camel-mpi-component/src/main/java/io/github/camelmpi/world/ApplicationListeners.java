package io.github.camelmpi.world;

import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.schedule.Worker;
import io.github.camelmpi.world.schedule.WorldListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.LoggerFactory;

/** Tells the application's listeners of each task's progress and end. None of their failures reaches the world. */
final class ApplicationListeners implements WorldListener {
    private final List<WorldControl.TaskListener> listeners = new CopyOnWriteArrayList<>();

    void add(WorldControl.TaskListener listener) {
        listeners.add(listener);
    }

    void remove(WorldControl.TaskListener listener) {
        listeners.remove(listener);
    }

    @Override
    public void progressed(ScheduledTask task, Worker worker, long done, long total) {
        TaskDefinition.ProgressTarget target = task.definition().progress();
        try {
            if (target != null) {
                target.accept(task.index(), worker.id().rank(), done, total);
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ApplicationListeners.class).warn("A progress listener failed", e);
        }
    }

    @Override
    public void finished(ScheduledTask task, Completion completion, boolean cancelled) {
        if (listeners.isEmpty() || (cancelled && !completion.succeeded())) {
            return;
        }
        if (completion instanceof Completion.Answer answer) {
            tell(
                    task,
                    answer.succeeded() ? Outcome.Status.OK : Outcome.Status.FAILED,
                    answer.result().durationNanos());
        } else if (completion instanceof Completion.Successes run) {
            for (int place = 0; place < run.count(); place++) {
                tell(task, Outcome.Status.OK, run.frame().durationNanos(run.from() + place));
            }
        } else if (completion instanceof Completion.Aborted aborted) {
            tell(
                    task,
                    aborted.error() instanceof TaskTimeoutException ? Outcome.Status.TIMEOUT : Outcome.Status.FAILED,
                    aborted.durationNanos());
        }
    }

    private void tell(ScheduledTask task, Outcome.Status status, long nanos) {
        for (WorldControl.TaskListener listener : listeners) {
            try {
                listener.finished(task.definition().name(), status, nanos);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(ApplicationListeners.class).warn("A task listener failed", e);
            }
        }
    }
}
