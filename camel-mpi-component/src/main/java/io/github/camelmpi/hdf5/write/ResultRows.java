package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.hdf5.rows.Columns;
import io.github.camelmpi.hdf5.rows.Columns.Column;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes with a task that knows nothing of files: its result for each element is a row. The result for the very first
 * element sets the columns, so that they are the same for any number of ranks.
 */
record ResultRows(Task<@Nullable Object, ?> task, RankShare share, ColumnOptions options, TaskContext context)
        implements CollectiveWrite.Source {

    @Override
    public Rows declare(RankLayout layout) throws Exception {
        Iterator<@Nullable Object> elements = share.iterator();
        List<@Nullable Object> head = new ArrayList<>();
        if (elements.hasNext()) {
            head.add(task.run(elements.next(), context));
        }
        Columns columns =
                new Columns(agreeOnColumns(head), spec -> layout.dataset(spec.withRows(share.size())), share.first());
        return () -> {
            head.forEach(columns::put);
            for (long done = head.size(); elements.hasNext(); done++) {
                context.progress(done, share.size());
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                columns.put(task.run(elements.next(), context));
            }
            context.progress(share.size(), share.size());
            return null;
        };
    }

    private List<Column> agreeOnColumns(List<@Nullable Object> head) {
        List<Object> encoded = new ArrayList<>();
        if (context.communicator().rank() == 0) {
            List<Column> columns = Columns.infer(head, List.of(), options);
            if (!head.isEmpty()) {
                options.checkTypesAreOf(columns.stream().map(Column::field).toList());
            }
            columns.forEach(
                    column -> encoded.add(List.of(column.field(), column.spec().encode(), column.chosen())));
        }
        List<?> agreed = (List<?>) context.communicator().broadcast(encoded, 0, Object.class);
        return agreed.stream().map(ResultRows::decode).toList();
    }

    private static Column decode(Object encoded) {
        List<?> parts = (List<?>) encoded;
        List<String> field =
                ((List<?>) parts.get(0)).stream().map(String::valueOf).toList();
        return new Column(field, DatasetSpec.decode(parts.get(1)), (Boolean) parts.get(2));
    }
}
