package io.github.camelmpi.world;

import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.schedule.Worker;
import io.github.camelmpi.world.schedule.WorldListener;
import org.slf4j.LoggerFactory;

/** Passes each task's progress to the listener that it was submitted with. */
final class ProgressForwarder implements WorldListener {

    @Override
    public void progressed(ScheduledTask task, Worker worker, long done, long total) {
        TaskDefinition.ProgressTarget target = task.definition().progress();
        try {
            if (target != null) {
                target.accept(worker.id().rank(), done, total);
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ProgressForwarder.class).warn("A progress listener failed", e);
        }
    }
}
