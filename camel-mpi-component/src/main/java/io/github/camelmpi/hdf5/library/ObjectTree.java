package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks the links of a file in the order of their names. It follows neither soft nor external ones. */
final class ObjectTree {

    interface Visitor {
        /** A group, a dataset or a named type, the first time that it is reached. */
        void object(String path, int type);

        default void alias(String path, String first) {}

        /** @param file null for a soft link */
        default void link(String path, String target, @Nullable String file) {}
    }

    private final long file;
    private final Visitor visitor;
    private final Map<Long, String> seen = new HashMap<>();

    private ObjectTree(long file, Visitor visitor) {
        this.file = file;
        this.visitor = visitor;
    }

    static void walk(long file, Visitor visitor) {
        new ObjectTree(file, visitor).visit(Hdf5Names.ROOT);
    }

    /** Where an object's header is, which is what a reference to it holds. */
    static long address(long file, String path) {
        return ByteBuffer.wrap(H5.H5Rcreate(file, path, HDF5Constants.H5R_OBJECT, -1))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    private void visit(String path) {
        String first = seen.putIfAbsent(address(file, path), path);
        if (first != null) {
            visitor.alias(path, first);
            return;
        }
        int type = H5.H5Oget_info_by_name(file, path, HDF5Constants.H5O_INFO_BASIC, H5P_DEFAULT).type;
        visitor.object(path, type);
        if (type == HDF5Constants.H5O_TYPE_GROUP) {
            try (Handles handles = new Handles()) {
                for (String name : NativeReader.links(handles.object(H5.H5Oopen(file, path, H5P_DEFAULT)))) {
                    follow(path.equals(Hdf5Names.ROOT) ? path + name : path + "/" + name);
                }
            }
        }
    }

    private void follow(String link) {
        int kind = H5.H5Lget_info(file, link, H5P_DEFAULT).type;
        if (kind == HDF5Constants.H5L_TYPE_HARD) {
            visit(link);
        } else {
            String[] value = new String[2];
            H5.H5Lget_value(file, link, value, H5P_DEFAULT);
            visitor.link(link, value[0], kind == HDF5Constants.H5L_TYPE_SOFT ? null : value[1]);
        }
    }
}
