package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.hdf5.rows.Columns;
import io.github.camelmpi.hdf5.rows.Columns.Column;
import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.support.PlainRecord;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A body that is written without a task. The host encodes each of its columns into a file in the staging folder, and
 * every rank copies its rows from there.
 */
public final class StagedColumns {

    /**
     * One dataset.
     *
     * @param table the group of the records whose field it is; empty if it stands alone
     */
    public record Staged(DatasetSpec spec, String table) implements PlainRecord {}

    /** How many elements are looked at before their types are settled, since JSON writes 1.0 as 1. */
    private static final int SAMPLE = 1000;

    private static final long SAMPLE_BYTES = 4 << 20;

    private final Path staging;
    private final ColumnOptions options;
    private final BlockPool blocks = BlockPool.onHeap();
    private final List<BlockSink> open = new ArrayList<>();
    private final List<Staged> staged = new ArrayList<>();
    private final List<List<String>> fields = new ArrayList<>();

    public StagedColumns(Path staging, ColumnOptions options) {
        this.staging = staging;
        this.options = options;
    }

    /** Stages an array of primitives as one dataset, without boxing. */
    public void addArray(List<String> field, Object array) {
        var type = options.chosenType(field)
                .orElse(MetadataItem.typeOf(array.getClass().getComponentType()));
        if (array instanceof char[]) {
            throw new InvalidInputException("cannot write a char[] as " + options.path(field) + ": make it a string");
        }
        int length = Array.getLength(array);
        fields.add(field);
        open(new DatasetSpec(options.path(field), type, length, List.of(), false))
                .putArray(array, 0, length);
        finish(length, "");
    }

    /** Stages elements as rows, with a dataset for each of their fields. */
    public void addElements(List<String> field, Iterator<?> elements) {
        List<Object> sample = sample(field, elements);
        List<Column> columns = Columns.infer(sample, field, options);
        if (!sample.isEmpty()) {
            columns.forEach(column -> fields.add(column.field()));
        }
        Columns rows = new Columns(columns, field.size(), this::open, 0);
        long count = sample.size();
        sample.forEach(rows::put);
        for (; elements.hasNext(); count++) {
            rows.put(elements.next());
        }
        finish(count, Columns.table(columns, field, options));
    }

    private List<Object> sample(List<String> field, Iterator<?> elements) {
        List<Object> sample = new ArrayList<>();
        long wanted = 1;
        while (sample.size() < wanted && elements.hasNext()) {
            sample.add(Columns.snapshot(elements.next()));
            // A record's class has settled its types already.
            if (sample.size() == 1 && !(sample.get(0) instanceof Record)) {
                long rowBytes = Columns.infer(sample, field, options).stream()
                        .mapToLong(column -> column.spec().rowBytes())
                        .sum();
                wanted = Math.min(SAMPLE, SAMPLE_BYTES / Math.max(1, rowBytes));
            }
        }
        return sample;
    }

    private BlockSink open(DatasetSpec spec) {
        BlockSink sink = new BlockSink(spec, blocks);
        sink.drainTo(file(staging, staged.size() + open.size()));
        open.add(sink);
        return sink;
    }

    private void finish(long rows, String table) {
        for (BlockSink sink : open) {
            sink.finish();
            staged.add(new Staged(sink.spec().withRows(rows), table));
        }
        open.clear();
    }

    /** The datasets that were staged, in the order of their files. */
    public List<Staged> datasets() {
        options.checkTypesAreOf(fields);
        return List.copyOf(staged);
    }

    /** Where the rows of the column with that number are. */
    public static SpillFile file(Path staging, int column) {
        return new SpillFile(staging.resolve("column-" + column));
    }
}
