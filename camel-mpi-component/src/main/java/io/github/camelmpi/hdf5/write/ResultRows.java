package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask.Rows;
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
        if (share.total() == 0 && share.input().request().extendsFile()) {
            // Without a result, the type would be a guess.
            return () -> null;
        }
        List<Column> agreed = agreeOnColumns(head);
        String table = Columns.table(agreed, List.of(), options);
        Columns columns =
                new Columns(agreed, 0, spec -> layout.dataset(spec.withRows(share.size()), table), share.first());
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
        List<Column> columns = List.of();
        if (context.communicator().rank() == 0) {
            columns = Columns.infer(head, List.of(), options);
            if (!head.isEmpty()) {
                options.checkTypesAreOf(columns.stream().map(Column::field).toList());
            }
        }
        return List.of(context.communicator().broadcast(columns.toArray(Column[]::new), 0, Column[].class));
    }
}
