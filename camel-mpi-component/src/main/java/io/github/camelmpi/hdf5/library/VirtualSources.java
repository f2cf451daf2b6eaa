package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks the sources of a virtual dataset. For a source that it cannot open, whatever the reason, the library returns
 * the fill value and no error.
 *
 * @param creation the dataset's creation properties, which hold its mappings
 * @param handles keeps the sources open, so that the read which follows finds what was checked
 */
record VirtualSources(NativeReader file, String path, long creation, Handles handles) {

    private static final Pattern PLACEHOLDER = Pattern.compile("%[%b]");

    /** A mapping that goes on for ever along an axis, in blocks that start every {@code stride} places. */
    private record Unlimited(int axis, long start, long stride) {}

    private record Source(String file, String dataset) {}

    /** Checks those that the values in a box come from, and those that the dataset's shape comes from. */
    void check(Hyperslab box) {
        long mappings = H5.H5Pget_virtual_count(creation);
        for (long mapping = 0; mapping < mappings; mapping++) {
            try (Handles spaces = new Handles()) {
                check(mapping, box, spaces);
            }
        }
    }

    private void check(long mapping, Hyperslab box, Handles spaces) {
        long mapped = spaces.space(H5.H5Pget_virtual_vspace(creation, mapping));
        Unlimited unlimited = unlimited(mapped);
        if (unlimited != null) {
            checkSeries(mapping, unlimited, box);
            return;
        }
        long values = H5.H5Sget_select_npoints(mapped);
        if (box.size() == 0 || !overlaps(mapped, box)) {
            return;
        }
        long selected = spaces.space(H5.H5Pget_virtual_srcspace(creation, mapping));
        boolean part = H5.H5Sget_select_type(selected) == HDF5Constants.H5S_SEL_HYPERSLABS;
        inSource(mapping, 0, source -> {
            long[] shape = source.shape();
            Hyperslab needed = part ? Hyperslab.around(selected) : Hyperslab.whole(shape);
            if (!needed.isWithin(shape) || needed.size() < values) {
                throw source.invalid("has the shape " + Arrays.toString(shape) + ", which is less than is mapped");
            }
            source.checkSources(needed, handles);
        });
    }

    private static boolean overlaps(long mapped, Hyperslab box) {
        if (H5.H5Sget_select_type(mapped) == HDF5Constants.H5S_SEL_HYPERSLABS) {
            H5.H5Sselect_hyperslab(mapped, HDF5Constants.H5S_SELECT_AND, box.start(), null, box.count(), null);
        }
        return H5.H5Sget_select_npoints(mapped) > 0;
    }

    /** One source that may grow, or with {@code %b} in its names one for each block. The first sets the shape. */
    private void checkSeries(long mapping, Unlimited series, Hyperslab box) {
        Consumer<NativeDataset> whole = source -> source.checkSources(Hyperslab.whole(source.shape()), handles);
        inSource(mapping, 0, whole);
        if (box.size() > 0 && !names(mapping, 0).equals(names(mapping, 1))) {
            long first = Math.max(1, (box.start()[series.axis()] - series.start()) / series.stride());
            for (long block = first; series.start() + block * series.stride() < box.end(series.axis()); block++) {
                inSource(mapping, block, whole);
            }
        }
    }

    private static @Nullable Unlimited unlimited(long space) {
        if (H5.H5Sget_select_type(space) != HDF5Constants.H5S_SEL_HYPERSLABS || !H5.H5Sis_regular_hyperslab(space)) {
            return null;
        }
        int axes = H5.H5Sget_simple_extent_ndims(space);
        long[] start = new long[axes];
        long[] stride = new long[axes];
        long[] count = new long[axes];
        long[] block = new long[axes];
        H5.H5Sget_regular_hyperslab(space, start, stride, count, block);
        for (int axis = 0; axis < axes; axis++) {
            if (count[axis] == HDF5Constants.H5S_UNLIMITED || block[axis] == HDF5Constants.H5S_UNLIMITED) {
                return new Unlimited(axis, start[axis], stride[axis]);
            }
        }
        return null;
    }

    private void inSource(long mapping, long block, Consumer<NativeDataset> check) {
        Source source = names(mapping, block);
        file.follow(
                path + " is a virtual dataset with values from " + source.dataset() + " in " + source.file(),
                SourceSearch.VIRTUAL_DATASET,
                source.file(),
                handles,
                other -> check.accept(other.dataset(LinkWalk.normalised(source.dataset()))));
    }

    private Source names(long mapping, long block) {
        return new Source(
                expand(H5.H5Pget_virtual_filename(creation, mapping), block),
                expand(H5.H5Pget_virtual_dsetname(creation, mapping), block));
    }

    private static String expand(String name, long block) {
        return PLACEHOLDER.matcher(name).replaceAll(found -> found.group().equals("%%") ? "%" : Long.toString(block));
    }
}
