package io.github.camelmpi.rank;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskQueueTest {
    private static final long ID = 7;
    private static final TaskDescriptor GROUP_TASK =
            new TaskDescriptor("task", "task", 0, Slice.EMPTY, Map.of(), null, List.of(0, 1), null);

    private final TaskQueue queue = new TaskQueue(Thread.currentThread(), () -> {});

    @Test
    void aCancellationDoesNotReachALaterAttempt() {
        add(1);
        queue.cancel(id -> id == ID);
        queue.await();
        finish();
        add(2);
        queue.await();
        finish();

        assertThat(queue.takeOutbox())
                .last()
                .isInstanceOfSatisfying(
                        Frame.Results.class,
                        frame -> assertThat(frame.results())
                                .extracting(Result::status)
                                .containsExactly(Result.Status.CANCELLED, Result.Status.RETURNED));
    }

    @Test
    void progressFromAnEarlierAttemptIsIgnored() {
        Assignment first = add(1);
        queue.await();
        finish();
        Assignment second = add(2);
        queue.await();
        queue.progress(second, 1, 9);
        queue.progress(first, 8, 9);
        finish();

        assertThat(queue.takeOutbox())
                .filteredOn(Frame.Progress.class::isInstance)
                .containsExactly(new Frame.Progress(ID, 1, 9));
    }

    private Assignment add(int attempt) {
        Assignment assignment = new Assignment(ID, attempt, GROUP_TASK, Slice.EMPTY);
        queue.add(List.of(assignment));
        return assignment;
    }

    private void finish() {
        queue.finish(ID, Result.Status.RETURNED, Slice.EMPTY, Slice.EMPTY);
    }
}
