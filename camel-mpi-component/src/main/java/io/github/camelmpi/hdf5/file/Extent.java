package io.github.camelmpi.hdf5.file;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of a dataset's rows in a companion file.
 *
 * @param file the companion, as {@link Companions} names it
 * @param dataset the dataset there
 * @param first the first of the rows in that dataset
 */
public record Extent(String file, String dataset, long first, long rows) {

    public long end() {
        return first + rows;
    }

    /** These extents and one more, which joins the last if it continues that. */
    public static List<Extent> joined(List<Extent> extents, Extent next) {
        List<Extent> all = new ArrayList<>(extents);
        Extent last = all.isEmpty() ? null : all.get(all.size() - 1);
        if (last != null
                && last.file.equals(next.file)
                && last.dataset.equals(next.dataset)
                && last.end() == next.first) {
            all.set(all.size() - 1, new Extent(last.file, last.dataset, last.first, last.rows + next.rows));
        } else if (next.rows > 0) {
            all.add(next);
        }
        return all;
    }
}
