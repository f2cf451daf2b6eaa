package io.github.camelmpi.hdf5.jhdf5;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;
import static hdf.hdf5lib.HDF5Constants.H5S_ALL;
import static java.nio.charset.StandardCharsets.UTF_8;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.rows.ValueEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Adds groups, datasets and attributes to a draft, which is private and so is not locked. It records no times, so equal
 * content gives equal bytes.
 */
final class FileEditor {

    private static final long PAGE = 4096;
    private static final long ALIGNED_FROM = 1 << 20;

    /** HDF5 clears two buffers for each write of text. At its default of 1 MiB, that is most of the time of a small one. */
    private static final long TEXT_BUFFER_BYTES = 16 << 10;

    private final long file;
    private final long utf8Link;
    private final long groupCreation;
    private final long datasetCreation;
    private final long textTransfer;
    private final Set<String> present = new HashSet<>(Set.of(Hdf5Names.ROOT));

    FileEditor(Path path, Handles handles) {
        long access = handles.unlockedAccess();
        H5.H5Pset_alignment(access, ALIGNED_FROM, PAGE);
        file = handles.file(H5.H5Fopen(path.toString(), HDF5Constants.H5F_ACC_RDWR, access));
        utf8Link = handles.properties(H5.H5Pcreate(HDF5Constants.H5P_LINK_CREATE));
        H5.H5Pset_char_encoding(utf8Link, HDF5Constants.H5T_CSET_UTF8);
        groupCreation = untimed(HDF5Constants.H5P_GROUP_CREATE, handles);
        datasetCreation = untimed(HDF5Constants.H5P_DATASET_CREATE, handles);
        H5.H5Pset_layout(datasetCreation, HDF5Constants.H5D_CONTIGUOUS);
        H5.H5Pset_alloc_time(datasetCreation, HDF5Constants.H5D_ALLOC_TIME_EARLY);
        textTransfer = handles.properties(H5.H5Pcreate(HDF5Constants.H5P_DATASET_XFER));
        H5.H5Pset_buffer_size(textTransfer, TEXT_BUFFER_BYTES);
    }

    static void create(Path path) {
        try (Handles handles = new Handles()) {
            long creation = untimed(HDF5Constants.H5P_FILE_CREATE, handles);
            handles.file(H5.H5Fcreate(path.toString(), HDF5Constants.H5F_ACC_EXCL, creation, handles.unlockedAccess()));
        }
    }

    private static long untimed(long kind, Handles handles) {
        long properties = handles.properties(H5.H5Pcreate(kind));
        H5.H5Pset_obj_track_times(properties, false);
        return properties;
    }

    /** Creates a dataset without filling it, and returns where its values go. */
    long reserve(DatasetSpec spec) {
        try (Handles handles = new Handles()) {
            long unfilled = handles.properties(H5.H5Pcopy(datasetCreation));
            H5.H5Pset_fill_time(unfilled, HDF5Constants.H5D_FILL_TIME_NEVER);
            long type = Types.create(spec.type(), handles);
            long dataset = handles.object(createDataset(spec.path(), type, handles.space(spec.shape()), unfilled));
            return spec.bytes() == 0 ? 0 : H5.H5Dget_offset(dataset);
        }
    }

    void write(MetadataItem item) {
        try (Handles handles = new Handles()) {
            Hdf5Type stored = storedType(item);
            long type = Types.create(stored, handles);
            long space = handles.space(item.scalar() ? new long[0] : new long[] {item.length()});
            long target = item.isAttribute()
                    ? createAttribute(item, type, space, handles)
                    : handles.object(createDataset(item.path(), type, space, datasetCreation));
            if (item.length() == 0) {
                return;
            }
            if (stored.bytes() == 0 && item.isAttribute()) {
                H5.H5AwriteVL(target, type, (String[]) item.values());
            } else if (stored.bytes() == 0) {
                H5.H5Dwrite_VLStrings(target, type, H5S_ALL, H5S_ALL, textTransfer, (String[]) item.values());
            } else if (item.isAttribute()) {
                H5.H5Awrite(target, type, bytes(item, stored));
            } else {
                H5.H5Dwrite(target, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes(item, stored));
            }
        }
    }

    /** Text that JNI would garble is passed as bytes, which takes a fixed width. */
    private static Hdf5Type storedType(MetadataItem item) {
        if (!(item.values() instanceof String[] texts)) {
            return MetadataItem.typeOf(item.values().getClass().getComponentType());
        }
        if (Arrays.stream(texts).allMatch(Hdf5Names::survivesJni)) {
            return new Hdf5Type(Hdf5Type.Kind.TEXT, 0);
        }
        return Hdf5Type.text(Arrays.stream(texts)
                .mapToInt(text -> text.getBytes(UTF_8).length)
                .max()
                .orElseThrow());
    }

    private static byte[] bytes(MetadataItem item, Hdf5Type type) {
        ByteBuffer bytes = ByteBuffer.allocate(item.length() * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        ValueEncoder.encode(item.values(), 0, item.length(), type, bytes);
        return bytes.array();
    }

    private long createDataset(String path, long type, long space, long creation) {
        Hdf5Names.ancestors(path).forEach(this::ensurePresent);
        present.add(path);
        return H5.H5Dcreate(file, path, type, space, link(path), creation, H5P_DEFAULT);
    }

    private long createAttribute(MetadataItem item, long type, long space, Handles handles) {
        Hdf5Names.ancestors(item.path()).forEach(this::ensurePresent);
        ensurePresent(item.path());
        long owner = handles.object(H5.H5Oopen(file, item.path(), H5P_DEFAULT));
        return handles.attribute(H5.H5Acreate(owner, item.attribute(), type, space, H5P_DEFAULT, H5P_DEFAULT));
    }

    private void ensurePresent(String path) {
        if (present.add(path) && !H5.H5Lexists(file, path, H5P_DEFAULT)) {
            H5.H5Gclose(H5.H5Gcreate(file, path, link(path), groupCreation, H5P_DEFAULT));
        }
    }

    private long link(String path) {
        return path.chars().allMatch(c -> c < 128) ? H5P_DEFAULT : utf8Link;
    }
}
