package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.hdf5.rows.Blocks;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.wire.payload.Binding;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The built-in task behind {@code mpi:write}: it takes an {@link Assignment} and returns a {@link RankReport}. */
public final class WriteRunner implements Task<Object, Object> {

    private @Nullable Blocks blocks;

    @Override
    public Object run(Object input, TaskContext context) throws Exception {
        Assignment assignment = Assignment.decode(input);
        WriteOrder order = assignment.order();
        if (!Files.isDirectory(order.staging())) {
            throw new MpiException("cannot write " + order.target() + ": " + context.host() + " lacks the folder "
                    + order.target().getParent() + ", or has another than the host's."
                    + " It must be on a file system that the host and all ranks share");
        }
        if (blocks == null || blocks.blockBytes() != order.blockBytes()) {
            blocks = Blocks.direct(order.blockBytes());
        }
        blocks.reclaim();
        return new CollectiveWrite(order, context.communicator(), blocks)
                .run(source(assignment, context))
                .encode();
    }

    private static void warnOfUnusedOptions(WriteOrder order, TaskContext context) {
        ColumnOptions given = order.columns();
        if (context.communicator().rank() == 0
                && !(given.dataset().isEmpty() && given.types().isEmpty())) {
            LoggerFactory.getLogger(WriteRunner.class)
                    .warn("The options dataset and types are ignored, since task {} lays out its file", order.task());
        }
    }

    @SuppressWarnings("unchecked") // the share binds each element to the type that the task declares
    private static CollectiveWrite.Source source(Assignment assignment, TaskContext context) {
        WriteOrder order = assignment.order();
        if (order.task().isEmpty()) {
            List<?> columns = (List<?>) Objects.requireNonNull(assignment.elements());
            return layout -> StagedColumns.declare(columns, order.staging(), layout, context);
        }
        Task<?, ?> task = context.task(order.task());
        Class<?> kind = task instanceof WriteTask ? WriteTask.class : Task.class;
        RankShare share =
                new RankShare(assignment, context.communicator(), Binding.typeParameter(task.getClass(), kind, 0));
        if (task instanceof WriteTask<?> writer) {
            warnOfUnusedOptions(order, context);
            return layout -> ((WriteTask<@Nullable Object>) writer).declare(share, layout, context);
        }
        return new ResultRows((Task<@Nullable Object, ?>) task, share, order.columns(), context);
    }
}
