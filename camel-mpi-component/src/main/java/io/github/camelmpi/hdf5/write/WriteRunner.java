package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import io.github.camelmpi.hdf5.request.RankInput;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.StagedColumns;
import io.github.camelmpi.hdf5.request.TensorSource;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.wire.payload.Binding;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The built-in task behind {@code mpi:write}. */
public final class WriteRunner implements Task<RankInput, RankReport> {

    private @Nullable BlockPool blocks;

    @Override
    public RankReport run(RankInput input, TaskContext context) throws Exception {
        WriteRequest request = input.request();
        if (!Files.isDirectory(request.staging())) {
            throw new MpiException("cannot write " + request.target() + ": " + context.host() + " lacks the folder "
                    + request.target().getParent() + ", or has another than the host's."
                    + " It must be on a file system that the host and all ranks share");
        }
        if (blocks == null || blocks.blockBytes() != request.blockBytes()) {
            blocks = BlockPool.direct(request.blockBytes());
        }
        blocks.reclaim();
        if (request.packs()) {
            try (Hdf5File file = Hdf5Libraries.get().open(request.target())) {
                Packing packing = new Packing(request, file, context.communicator());
                return packing.isNeedless()
                        ? RankReport.NEEDLESS
                        : new CollectiveWrite(request, context.communicator(), blocks).run(packing);
            }
        }
        return new CollectiveWrite(request, context.communicator(), blocks).run(source(input, context));
    }

    private static void warnOfUnusedOptions(WriteRequest request, TaskContext context) {
        ColumnOptions given = request.columns();
        if (context.communicator().rank() == 0
                && !(given.dataset().isEmpty() && given.types().isEmpty())) {
            LoggerFactory.getLogger(WriteRunner.class)
                    .warn("The options dataset and types are ignored, since task {} lays out its file", request.task());
        }
    }

    @SuppressWarnings("unchecked") // the share binds each element to the type that the task declares
    private static CollectiveWrite.Source source(RankInput input, TaskContext context) {
        WriteRequest request = input.request();
        if (request.task().isEmpty()) {
            StagedColumns.Staged[] columns =
                    Objects.requireNonNull(Binding.bind(input.elements(), StagedColumns.Staged[].class));
            return layout -> declareStaged(columns, request, layout, context);
        }
        if (request.task().equals(WriteRequest.TENSORS)) {
            return new TensorRows(
                    Objects.requireNonNull(Binding.bind(input.common(), TensorSource.class)), request, context);
        }
        Task<?, ?> task = context.task(request.task());
        Class<?> kind = task instanceof WriteTask ? WriteTask.class : Task.class;
        Communicator ranks = context.communicator();
        Partition mine = Partition.of(input.total(), ranks.rank(), ranks.size());
        RankShare share = new RankShare(input, mine, Binding.typeParameter(task.getClass(), kind, 0));
        if (task instanceof WriteTask<?> writer) {
            warnOfUnusedOptions(request, context);
            return layout -> ((WriteTask<@Nullable Object>) writer).declare(share, layout, context);
        }
        return new ResultRows((Task<@Nullable Object, ?>) task, share, request.columns(), context);
    }

    /** Declares this rank's part of every column that the host has staged. */
    private static Rows declareStaged(
            StagedColumns.Staged[] columns, WriteRequest request, RankLayout layout, TaskContext context) {
        Communicator ranks = context.communicator();
        List<Runnable> copies = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            DatasetSpec whole = columns[i].spec();
            if (whole.rows() == 0 && request.extendsFile()) {
                // Without a value, the type may be a guess.
                continue;
            }
            Partition mine = Partition.of(whole.rows(), ranks.rank(), ranks.size());
            BlockSink sink = layout.dataset(whole.withRows(mine.count()), columns[i].table());
            SpillFile source = StagedColumns.file(request.inputs(), i);
            copies.add(() -> sink.putAll(source, mine.first() * whole.rowBytes()));
        }
        return () -> {
            for (int i = 0; i < copies.size(); i++) {
                copies.get(i).run();
                context.progress(i + 1, copies.size());
            }
            return null;
        };
    }
}
