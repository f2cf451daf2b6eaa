package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.StoredDataset;
import io.github.camelmpi.hdf5.file.WriteKeys;
import io.github.camelmpi.hdf5.request.RankReport.Joined;
import io.github.camelmpi.hdf5.rows.ValueEncoder;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Checks that a write's rows can follow those of a file, and stay in step with each other. */
record ExtensionCheck(ExistingFile existing, Companions companions) {

    /** Returns those of the plan's datasets that the file has, by path. */
    Map<String, StoredDataset> run(FilePlan plan) {
        Map<String, StoredDataset> stored = new HashMap<>();
        for (Joined dataset : plan.datasets()) {
            String path = dataset.spec().path();
            existing.checkIsInside(path);
            if (existing.file().isDataset(path)) {
                stored.put(path, checked(existing.file().stored(path, companions), dataset.spec()));
            } else {
                existing.checkRoomFor(path);
            }
        }
        ToLongFunction<String> rows =
                path -> stored.containsKey(path) ? stored.get(path).rows() : 0;
        plan.tables().forEach((group, columns) -> checkTable(group, columns, rows));
        plan.indexes().forEach(index -> checkIndex(index, rows));
        return stored;
    }

    private StoredDataset checked(StoredDataset held, DatasetSpec added) {
        String path = added.path();
        boolean time = held.type().equals(Hdf5Type.INT64)
                && ValueEncoder.TIME_UNITS.equals(
                        existing.file().attributes(path).get(ValueEncoder.UNITS));
        Hdf5Type type = time ? Hdf5Type.TIME : held.exact().orElse(held.type());
        String form = DatasetSpec.form(
                type, held.shape().stream().skip(1).toList(), held.shape().isEmpty());
        if (!form.equals(added.form())) {
            boolean inferred = !type.equals(added.type()) && DatasetSpec.isWritable(type);
            throw existing.conflict("its " + path + " is " + form + ", but the new rows are " + added.form()
                    + (inferred ? "; if their type was inferred, choose it with the option types" : ""));
        }
        if (added.scalar()) {
            throw existing.conflict("its " + path + " is a scalar, which takes no more rows");
        }
        if (held.elsewhere()) {
            throw existing.conflict("its " + path + " takes its values from other files");
        }
        // The library converts the byte order of the earlier rows as they are read.
        if (held.exact().isEmpty() && !held.swapped()) {
            throw existing.conflict(
                    "its " + path
                            + (type.isNumber()
                                    ? " is an enumeration, a bit field or an unusual number, but the new rows are plain "
                                            + type
                                    : " is " + form
                                            + " in another encoding than that of the new rows, which for text is UTF-8 padded with zeros"));
        }
        return held;
    }

    /** A batch of records with a field more or less would shift one column against the others. */
    private void checkTable(String group, List<String> columns, ToLongFunction<String> rows) {
        String longest = Collections.max(columns, Comparator.comparingLong(rows));
        long count = rows.applyAsLong(longest);
        for (String column : columns) {
            if (rows.applyAsLong(column) != count) {
                throw existing.conflict("the new records have a field for " + column + ", of which it has "
                        + rows.applyAsLong(column) + " rows, but it has " + count + " of " + longest);
            }
        }
        for (String other : count == 0 ? List.<String>of() : existing.file().datasets()) {
            if (other.startsWith(group.replaceFirst("/?$", "/"))
                    && !columns.contains(other)
                    && !other.equals(WriteKeys.PATH)
                    && isColumn(other, count)) {
                throw existing.conflict(
                        "the new records have no field for its " + other
                                + ". If that is not one of their fields, give them a group of their own with the option dataset");
            }
        }
    }

    private boolean isColumn(String path, long rows) {
        StoredDataset dataset = existing.file().stored(path, companions);
        return !dataset.shape().isEmpty() && dataset.rows() == rows;
    }

    private void checkIndex(DraftFile.Index index, ToLongFunction<String> rows) {
        long offsets = rows.applyAsLong(index.offsets());
        long indexed = offsets == 0
                ? 0
                : existing.file().dataset(index.offsets()).rows(offsets - 1, 1).longs()[0];
        if (Math.max(0, offsets - 1) != rows.applyAsLong(index.ids()) || indexed != rows.applyAsLong(index.data())) {
            throw existing.conflict("its index cannot go on: " + index.ids() + " has " + rows.applyAsLong(index.ids())
                    + " items, " + index.offsets() + " has " + offsets + " offsets that end at row " + indexed
                    + ", and " + index.data() + " has " + rows.applyAsLong(index.data()) + " rows");
        }
    }
}
