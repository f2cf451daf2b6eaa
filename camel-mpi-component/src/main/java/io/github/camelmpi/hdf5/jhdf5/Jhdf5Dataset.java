package io.github.camelmpi.hdf5.jhdf5;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.api.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** A box within a dataset, and within its compound type the way to one member. */
record Jhdf5Dataset(Jhdf5Reader file, String path, List<String> member, Hdf5Type type, long[] start, long[] count)
        implements Hdf5Dataset {

    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    /** One of the library's read functions. */
    @FunctionalInterface
    private interface Read<A> {
        void into(long dataset, long type, long memory, long selection, long transfer, A array);
    }

    static Jhdf5Dataset whole(Jhdf5Reader file, String path) {
        return file.read(path, handles -> {
            long dataset = file.open(path, handles);
            checkSources(file, path, dataset, Hyperslab.EMPTY, handles);
            long[] shape = shape(handles.space(H5.H5Dget_space(dataset)));
            Hdf5Type type = Types.describe(handles.type(H5.H5Dget_type(dataset)), handles);
            return new Jhdf5Dataset(file, path, List.of(), type, new long[shape.length], shape);
        });
    }

    private static long[] shape(long space) {
        boolean nothing = H5.H5Sget_simple_extent_type(space) == HDF5Constants.H5S_NULL;
        long[] shape = new long[nothing ? 1 : H5.H5Sget_simple_extent_ndims(space)];
        if (!nothing && shape.length > 0) {
            H5.H5Sget_simple_extent_dims(space, shape, null);
        }
        return shape;
    }

    @Override
    public long[] shape() {
        return count.clone();
    }

    @Override
    public List<String> fields() {
        return type.kind() == Kind.COMPOUND
                ? file.read(path, handles -> Types.members(storedType(member, handles)))
                : List.of();
    }

    @Override
    public Hdf5Dataset field(String name) {
        List<String> fields = fields();
        if (!fields.contains(name)) {
            throw invalid("has no field " + name + (fields.isEmpty() ? "" : ", only " + fields));
        }
        List<String> deeper = new ArrayList<>(member);
        deeper.add(name);
        Hdf5Type inner = file.read(path, handles -> Types.describe(storedType(deeper, handles), handles));
        return new Jhdf5Dataset(file, path, deeper, inner, start, count);
    }

    @Override
    public Hdf5Dataset rows(long first, long rows) {
        if (count.length == 0) {
            throw invalid("is a scalar, so it has no rows");
        }
        long[] corner = new long[count.length];
        long[] size = count.clone();
        corner[0] = first;
        size[0] = rows;
        return slab(corner, size);
    }

    @Override
    public Hdf5Dataset slab(long[] corner, long[] size) {
        boolean inside = corner.length == count.length && size.length == count.length;
        long[] absolute = start.clone();
        for (int axis = 0; inside && axis < count.length; axis++) {
            inside = corner[axis] >= 0 && size[axis] >= 0 && size[axis] <= count[axis] - corner[axis];
            absolute[axis] += corner[axis];
        }
        if (!inside) {
            throw file.invalid("a box of " + Arrays.toString(size) + " at " + Arrays.toString(corner)
                    + " is not within " + path + ", whose shape is " + Arrays.toString(count));
        }
        return new Jhdf5Dataset(file, path, member, type, absolute, size.clone());
    }

    @Override
    public double[] doubles() {
        expect(type.isNumber(), "numbers");
        double[] values = read(HDF5Constants.H5T_NATIVE_DOUBLE, double[]::new, H5::H5Dread_double);
        checkRange(Hdf5Type.FLOAT64, i -> values[i]);
        return values;
    }

    @Override
    public float[] floats() {
        expect(type.isNumber(), "numbers");
        float[] values = read(HDF5Constants.H5T_NATIVE_FLOAT, float[]::new, H5::H5Dread_float);
        checkRange(Hdf5Type.FLOAT32, i -> values[i]);
        return values;
    }

    private void checkRange(Hdf5Type readAs, IntToDoubleFunction values) {
        if (type.kind() == Kind.FLOAT
                && type.bytes() > readAs.bytes()
                && Decoding.overflowed(length(1), values, wide -> read(wide, double[]::new, H5::H5Dread_double))) {
            throw invalid("holds a number that is too large for " + readAs);
        }
    }

    @Override
    public long[] longs() {
        long[] values = longBits();
        for (int i = 0; type.kind() == Kind.UNSIGNED && i < values.length; i++) {
            if (values[i] < 0) {
                throw invalid(
                        "holds the uint64 " + Long.toUnsignedString(values[i])
                                + ", which is too large for a long: read it as doubles, or exactly with Hdf5Dataset.longBits()");
            }
        }
        return values;
    }

    @Override
    public long[] longBits() {
        expect(type.kind() == Kind.SIGNED || type.kind() == Kind.UNSIGNED || type.kind() == Kind.BOOLEAN, "integers");
        expect(type.bytes() <= Long.BYTES, "integers of at most 64 bits");
        long wide = type.kind() == Kind.UNSIGNED ? HDF5Constants.H5T_NATIVE_UINT64 : HDF5Constants.H5T_NATIVE_INT64;
        return read(wide, long[]::new, H5::H5Dread_long);
    }

    @Override
    public String[] strings() {
        expect(type.kind() == Kind.TEXT, "text");
        int width = type.bytes() == 0 ? Decoding.POINTER : type.bytes();
        int length = length(width);
        return file.read(path, handles -> {
            long stored = storedType(member, handles);
            Read<byte[]> bytes = H5::H5Dread;
            return Decoding.strings(read(stored, n -> new byte[n * width], bytes), stored, length);
        });
    }

    @Override
    public Object values() {
        expect(type.kind() != Kind.COMPOUND && type.kind() != Kind.OTHER, "numbers, booleans or text");
        return switch (type.kind()) {
            case FLOAT -> type.bytes() <= 4 ? floats() : doubles();
            case BOOLEAN -> Decoding.booleans(longs());
            case TEXT -> strings();
            default -> integers(type.kind() == Kind.UNSIGNED ? 2 * type.bytes() : type.bytes());
        };
    }

    private Object integers(int bytes) {
        Read<byte[]> plain = H5::H5Dread;
        return switch (bytes) {
            case 1 -> read(HDF5Constants.H5T_NATIVE_INT8, byte[]::new, plain);
            case 2 -> read(HDF5Constants.H5T_NATIVE_INT16, short[]::new, H5::H5Dread_short);
            case 4 -> read(HDF5Constants.H5T_NATIVE_INT32, int[]::new, H5::H5Dread_int);
            default -> longs();
        };
    }

    private <A> A read(long valueType, IntFunction<A> allocate, Read<A> read) {
        int length = length(1);
        A array = allocate.apply(length);
        if (length == 0) {
            return array;
        }
        return file.read(path, handles -> {
            long dataset = file.open(path, handles);
            long selection = handles.space(H5.H5Dget_space(dataset));
            if (count.length > 0) {
                H5.H5Sselect_hyperslab(selection, HDF5Constants.H5S_SELECT_SET, start, null, count, null);
            }
            checkSources(file, path, dataset, new Hyperslab(start, count), handles);
            try {
                read.into(dataset, enclosed(valueType, handles), handles.space(count), selection, H5P_DEFAULT, array);
            } catch (RuntimeException e) {
                checkFilters(creation(dataset, handles));
                throw e;
            }
            return array;
        });
    }

    /** Refuses a box whose values are in other files that are missing, unreadable or too short. */
    void checkSources(Hyperslab box, Handles keptOpen) {
        file.read(path, handles -> {
            checkSources(file, path, file.open(path, handles), box, keptOpen);
            return box;
        });
    }

    private static void checkSources(Jhdf5Reader file, String path, long dataset, Hyperslab box, Handles handles) {
        long creation = creation(dataset, handles);
        if (H5.H5Pget_layout(creation) == HDF5Constants.H5D_VIRTUAL) {
            new VirtualSources(file, path, creation, handles).check(box);
        } else if (H5.H5Pget_external_count(creation) > 0 && box.size() > 0) {
            long[] shape = shape(handles.space(H5.H5Dget_space(dataset)));
            long bytes = H5.H5Tget_size(handles.type(H5.H5Dget_type(dataset)));
            ExternalStorage.check(file, path, creation, box.first(shape) * bytes, (box.last(shape) + 1) * bytes);
        }
    }

    InvalidInputException invalid(String problem) {
        return file.invalid(path + " " + problem);
    }

    /** A type that picks our member, and nothing else, out of the compound values. */
    private long enclosed(long valueType, Handles handles) {
        long outer = valueType;
        for (int depth = member.size() - 1; depth >= 0; depth--) {
            long inner = outer;
            outer = handles.type(H5.H5Tcreate(HDF5Constants.H5T_COMPOUND, H5.H5Tget_size(inner)));
            H5.H5Tinsert(outer, member.get(depth), 0, inner);
        }
        return outer;
    }

    private long storedType(List<String> way, Handles handles) {
        long stored = handles.type(H5.H5Dget_type(file.open(path, handles)));
        for (String name : way) {
            stored = handles.type(H5.H5Tget_member_type(stored, H5.H5Tget_member_index(stored, name)));
        }
        return stored;
    }

    private static long creation(long dataset, Handles handles) {
        return handles.properties(H5.H5Dget_create_plist(dataset));
    }

    private void checkFilters(long creation) {
        for (int i = 0; i < H5.H5Pget_nfilters(creation); i++) {
            String[] name = {""};
            int filter = H5.H5Pget_filter(creation, i, new int[1], new long[] {16}, new int[16], 80, name, new int[1]);
            if (H5.H5Zfilter_avail(filter) <= 0) {
                throw invalid(
                        "is compressed with the filter " + name[0] + " (" + filter + "), " + Hdf5Errors.LACKING_FILTER);
            }
        }
    }

    /** How many values there are, if an array can hold that many times {@code width}. */
    private int length(int width) {
        double length = Arrays.stream(count).asDoubleStream().reduce(1, (a, b) -> a * b);
        double bytes = length * Math.max(type.bytes(), width);
        if (length * width > MAX_ARRAY || bytes > (double) Runtime.getRuntime().maxMemory()) {
            throw file.invalid(Arrays.toString(count) + " values of " + path
                    + " are too many to hold at once: read fewer rows at a time");
        }
        return (int) length;
    }

    private void expect(boolean fits, String wanted) {
        if (!fits) {
            String fields = type.kind() == Kind.COMPOUND ? " with the fields " + fields() : "";
            throw invalid("is of type " + type + fields + ", expected " + wanted);
        }
    }
}
