package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import org.jspecify.annotations.Nullable;

/**
 * What one worker is running.
 *
 * @param index the element's place in a scatter, or -1
 * @param total with {@code done}, its latest progress; 0 if it has told none
 */
public record Activity(
        int rank,
        long id,
        TaskDefinition definition,
        long index,
        @Nullable String exchangeId,
        long nanos,
        long done,
        long total) {
    static Activity of(Worker worker, long now) {
        ScheduledTask task = worker.tasks.element();
        Frame.Progress told = worker.progress;
        Frame.Progress progress = told != null && told.id() == task.id ? told : new Frame.Progress(task.id, 0, 0);
        return new Activity(
                worker.rank,
                task.id,
                task.definition,
                task.queue.isScatter ? task.index : -1,
                task.exchangeId.length() == 0 ? null : task.exchangeId.text(),
                now - worker.heardAt,
                progress.done(),
                progress.total());
    }
}
