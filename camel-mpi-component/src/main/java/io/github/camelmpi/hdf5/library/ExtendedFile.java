package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Extent;
import io.github.camelmpi.hdf5.file.StoredDataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the virtual datasets of an extended file. */
final class ExtendedFile {

    /** A dataset up to this size is copied into each new version, and a larger one stays in a companion. */
    private static final long MOST_BYTES_COPIED = 64 << 10;

    private final FileEditor draft;
    private final Companions companions;
    private final String base;
    private boolean usesBase;

    ExtendedFile(FileEditor draft, Companions companions, String base) {
        this.draft = draft;
        this.companions = companions;
        this.base = base;
    }

    static StoredDataset stored(NativeReader file, String path, Companions companions, Handles handles) {
        long dataset = file.open(path, handles);
        long creation = handles.properties(H5.H5Dget_create_plist(dataset));
        boolean virtual = H5.H5Pget_layout(creation) == HDF5Constants.H5D_VIRTUAL;
        boolean elsewhere = H5.H5Pget_external_count(creation) > 0;
        List<Extent> extents = new ArrayList<>();
        for (long mapping = 0; virtual && !elsewhere && mapping < H5.H5Pget_virtual_count(creation); mapping++) {
            String source = H5.H5Pget_virtual_filename(creation, mapping).replace("%%", "%");
            elsewhere = !companions.names().contains(source);
            if (!elsewhere) {
                long selected = handles.space(H5.H5Pget_virtual_srcspace(creation, mapping));
                Hyperslab rows = H5.H5Sget_select_type(selected) == HDF5Constants.H5S_SEL_HYPERSLABS
                        ? Hyperslab.around(selected)
                        : Hyperslab.whole(new long[] {1});
                extents.add(new Extent(
                        source,
                        H5.H5Pget_virtual_dsetname(creation, mapping).replace("%%", "%"),
                        rows.start()[0],
                        rows.count()[0]));
            }
        }
        long type = handles.type(H5.H5Dget_type(dataset));
        List<Long> shape = Arrays.stream(NativeDataset.shape(handles.space(H5.H5Dget_space(dataset))))
                .boxed()
                .toList();
        return new StoredDataset(
                path,
                Types.describe(type, handles),
                Types.writtenAs(type, handles),
                Types.isSwapped(type, handles),
                shape,
                elsewhere ? List.of() : extents,
                elsewhere);
    }

    /** Returns whether the present version must become a companion. */
    boolean write(@Nullable NativeReader present, Map<DatasetSpec, List<Extent>> datasets) {
        // By address, since a dataset may have several paths.
        Map<Long, DatasetSpec> replaced = new HashMap<>();
        List<DatasetSpec> added = new ArrayList<>();
        for (DatasetSpec spec : datasets.keySet()) {
            if (present == null || !present.isDataset(spec.path())) {
                added.add(spec);
            } else if (replaced.put(ObjectTree.address(present.id(), spec.path()), spec) != null) {
                throw present.invalid(spec.path() + " is a link to another dataset of this write");
            }
        }
        if (present != null) {
            new TreeCopy(present, draft, path -> {
                        DatasetSpec spec = replaced.get(ObjectTree.address(present.id(), path));
                        if (spec == null) {
                            keep(present, path);
                        } else {
                            create(path, spec, datasets.getOrDefault(spec, List.of()));
                        }
                    })
                    .run();
        }
        added.forEach(spec -> create(spec.path(), spec, datasets.getOrDefault(spec, List.of())));
        return usesBase;
    }

    private void keep(NativeReader present, String path) {
        try (Handles handles = new Handles()) {
            StoredDataset stored = stored(present, path, companions, handles);
            long dataset = present.open(path, handles);
            long type = handles.type(H5.H5Tcopy(handles.type(H5.H5Dget_type(dataset))));
            long[] shape = stored.shape().stream().mapToLong(Long::longValue).toArray();
            boolean small = Hyperslab.whole(shape).size() * H5.H5Tget_size(type) <= MOST_BYTES_COPIED;
            if (small
                    || shape.length == 0
                    || stored.elsewhere()
                    || !stored.extents().isEmpty()) {
                TreeCopy.copyObject(present, path, draft, path);
            } else {
                create(path, type, shape, List.of(new Extent(base, path, 0, shape[0])), handles);
            }
        }
    }

    private void create(String path, DatasetSpec spec, List<Extent> extents) {
        try (Handles handles = new Handles()) {
            create(
                    path,
                    Types.create(spec.type(), handles),
                    spec.shape(),
                    spec.bytes() == 0 ? List.of() : extents,
                    handles);
        }
    }

    private void create(String path, long type, long[] shape, List<Extent> extents, Handles handles) {
        long creation = FileEditor.untimed(HDF5Constants.H5P_DATASET_CREATE, handles);
        long row = 0;
        for (Extent extent : extents) {
            usesBase |= extent.file().equals(base);
            H5.H5Pset_virtual(
                    creation,
                    rows(shape, row, extent.rows(), handles.space(shape)),
                    extent.file().replace("%", "%%"),
                    extent.dataset().replace("%", "%%"),
                    rows(shape, extent.first(), extent.rows(), handles.space(withRows(shape, extent.end()))));
            row += extent.rows();
        }
        handles.object(draft.createDataset(path, type, handles.space(shape), creation));
    }

    private static long rows(long[] shape, long first, long count, long space) {
        return new Hyperslab(withRows(new long[shape.length], first), withRows(shape, count)).select(space);
    }

    private static long[] withRows(long[] shape, long rows) {
        long[] changed = shape.clone();
        if (changed.length > 0) {
            changed[0] = rows;
        }
        return changed;
    }
}
