package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies a file's groups, links and attributes into a draft, and leaves each dataset to a rule.
 *
 * @param dataset makes the dataset at a path in the draft, without its attributes
 */
record TreeCopy(NativeReader from, FileEditor to, Consumer<String> dataset) implements ObjectTree.Visitor {

    void run() {
        ObjectTree.walk(from.id(), this);
    }

    /** Copies a dataset or a named type as it is stored, without its attributes. */
    static void copyObject(NativeReader from, String source, FileEditor to, String path) {
        try (Handles handles = new Handles()) {
            long options = handles.properties(H5.H5Pcreate(HDF5Constants.H5P_OBJECT_COPY));
            H5.H5Pset_copy_object(options, HDF5Constants.H5O_COPY_WITHOUT_ATTR_FLAG);
            H5.H5Ocopy(from.id(), source, to.id(), path, options, to.link(path));
        }
    }

    @Override
    public void object(String path, int type) {
        try (Handles handles = new Handles()) {
            long source = from.open(path, handles);
            if (type == HDF5Constants.H5O_TYPE_GROUP) {
                to.ensurePresent(path);
            } else if (type == HDF5Constants.H5O_TYPE_DATASET) {
                refuseReferences(path, handles.type(H5.H5Dget_type(source)));
                dataset.accept(path);
            } else {
                copyObject(from, path, to, path);
            }
            long attributes = H5.H5Oget_info(source, HDF5Constants.H5O_INFO_NUM_ATTRS).num_attrs;
            for (long i = 0; i < attributes; i++) {
                copyAttribute(path, source, i);
            }
        }
    }

    private void copyAttribute(String path, long owner, long index) {
        try (Handles handles = new Handles()) {
            long source = handles.attribute(H5.H5Aopen_by_idx(
                    owner,
                    ".",
                    HDF5Constants.H5_INDEX_NAME,
                    HDF5Constants.H5_ITER_INC,
                    index,
                    H5P_DEFAULT,
                    H5P_DEFAULT));
            String name = H5.H5Aget_name(source);
            long type = handles.type(H5.H5Tcopy(handles.type(H5.H5Aget_type(source))));
            refuseReferences("the attribute " + name + " of " + path, type);
            long space = handles.space(H5.H5Aget_space(source));
            long target = handles.object(H5.H5Oopen(to.id(), path, H5P_DEFAULT));
            if (H5.H5Aexists(target, name)) {
                return;
            }
            long copy = handles.attribute(H5.H5Acreate(target, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
            byte[] values = new byte[Math.toIntExact(H5.H5Sget_simple_extent_npoints(space) * H5.H5Tget_size(type))];
            if (values.length > 0) {
                Bindings.LOADED.readAttribute(source, type, values);
                Bindings.LOADED.writeAttribute(copy, type, values);
                Bindings.LOADED.reclaim(type, space, values);
            }
        }
    }

    private void refuseReferences(String holder, long type) {
        if (H5.H5Tdetect_class(type, HDF5Constants.H5T_REFERENCE)) {
            throw from.invalid(
                    holder
                            + " holds references, as dimension scales do. They would lead nowhere in a new version of the file, so it can be neither extended nor packed");
        }
    }

    @Override
    public void alias(String path, String first) {
        H5.H5Lcreate_hard(to.id(), first, to.id(), path, to.link(path), H5P_DEFAULT);
    }

    @Override
    public void link(String path, String target, @Nullable String file) {
        if (file == null) {
            H5.H5Lcreate_soft(target, to.id(), path, to.link(path), H5P_DEFAULT);
        } else {
            H5.H5Lcreate_external(file, target, to.id(), path, to.link(path), H5P_DEFAULT);
        }
    }
}
