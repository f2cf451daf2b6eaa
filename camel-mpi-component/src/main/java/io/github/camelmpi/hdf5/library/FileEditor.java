package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;
import static hdf.hdf5lib.HDF5Constants.H5S_ALL;
import static java.nio.charset.StandardCharsets.UTF_8;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.file.WriteKeys;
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
    private static final long UNLIMITED = -1;
    private static final long KEYS_PER_CHUNK = 256;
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

    static void create(Path path, int userBlockBytes) {
        try (Handles handles = new Handles()) {
            long creation = untimed(HDF5Constants.H5P_FILE_CREATE, handles);
            H5.H5Pset_userblock(creation, userBlockBytes);
            handles.file(H5.H5Fcreate(path.toString(), HDF5Constants.H5F_ACC_EXCL, creation, handles.unlockedAccess()));
        }
    }

    static long untimed(long kind, Handles handles) {
        long properties = handles.properties(H5.H5Pcreate(kind));
        H5.H5Pset_obj_track_times(properties, false);
        return properties;
    }

    long id() {
        return file;
    }

    /** Creates a dataset without chunks, and returns the address of its header. */
    long declare(ChunkGrid grid, int level) {
        try (Handles handles = new Handles()) {
            long creation = chunked(grid.chunkShape(), handles);
            H5.H5Pset_shuffle(creation);
            H5.H5Pset_deflate(creation, level);
            DatasetSpec spec = grid.spec();
            handles.object(createDataset(
                    spec.path(), Types.create(spec.type(), handles), handles.space(spec.shape()), creation));
            return ObjectTree.address(file, spec.path());
        }
    }

    private static long chunked(long[] chunkShape, Handles handles) {
        long creation = untimed(HDF5Constants.H5P_DATASET_CREATE, handles);
        H5.H5Pset_chunk(creation, chunkShape.length, chunkShape);
        return creation;
    }

    /** Takes room that the library will never use, as a dataset that no link leads to, and returns where it starts. */
    long reserveRoom(long bytes) {
        try (Handles handles = new Handles()) {
            long room = handles.object(H5.H5Dcreate_anon(
                    file,
                    HDF5Constants.H5T_STD_U8LE,
                    handles.space(new long[] {bytes}),
                    unfilled(handles),
                    H5P_DEFAULT));
            H5.H5Oincr_refcount(room);
            return H5.H5Dget_offset(room);
        }
    }

    /** The size of the user block, after which the file's addresses count. */
    long base(Handles handles) {
        long[] size = new long[1];
        H5.H5Pget_userblock(handles.properties(H5.H5Fget_create_plist(file)), size);
        return size[0];
    }

    /** The dataset grows in place where it can, since the library would not reuse the room of one that it replaced. */
    void setKeys(long[] rows, Handles handles) {
        long[] shape = {rows.length / 2, 2};
        if (H5.H5Lexists(file, WriteKeys.PATH, H5P_DEFAULT) && !canGrow(WriteKeys.PATH)) {
            H5.H5Ldelete(file, WriteKeys.PATH, H5P_DEFAULT);
        }
        long dataset = handles.object(
                H5.H5Lexists(file, WriteKeys.PATH, H5P_DEFAULT)
                        ? H5.H5Oopen(file, WriteKeys.PATH, H5P_DEFAULT)
                        : createDataset(
                                WriteKeys.PATH,
                                HDF5Constants.H5T_STD_U64LE,
                                handles.space(H5.H5Screate_simple(2, shape, new long[] {UNLIMITED, 2})),
                                chunked(new long[] {KEYS_PER_CHUNK, 2}, handles)));
        H5.H5Dset_extent(dataset, shape);
        H5.H5Dwrite_long(dataset, HDF5Constants.H5T_NATIVE_UINT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows);
    }

    private boolean canGrow(String path) {
        try (Handles handles = new Handles()) {
            long[] most = new long[2];
            H5.H5Sget_simple_extent_dims(
                    handles.space(H5.H5Dget_space(handles.object(H5.H5Oopen(file, path, H5P_DEFAULT)))),
                    new long[2],
                    most);
            return most[0] == UNLIMITED;
        }
    }

    private long unfilled(Handles handles) {
        long unfilled = handles.properties(H5.H5Pcopy(datasetCreation));
        H5.H5Pset_fill_time(unfilled, HDF5Constants.H5D_FILL_TIME_NEVER);
        return unfilled;
    }

    /** Creates a dataset without filling it, and returns where its values go. */
    long reserve(DatasetSpec spec) {
        try (Handles handles = new Handles()) {
            long type = Types.create(spec.type(), handles);
            long dataset =
                    handles.object(createDataset(spec.path(), type, handles.space(spec.shape()), unfilled(handles)));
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
                Bindings.LOADED.writeAttribute(target, type, (String[]) item.values());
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

    long createDataset(String path, long type, long space, long creation) {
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

    void ensurePresent(String path) {
        if (present.add(path) && !H5.H5Lexists(file, path, H5P_DEFAULT)) {
            H5.H5Gclose(H5.H5Gcreate(file, path, link(path), groupCreation, H5P_DEFAULT));
        }
    }

    long link(String path) {
        return path.chars().allMatch(c -> c < 128) ? H5P_DEFAULT : utf8Link;
    }
}
