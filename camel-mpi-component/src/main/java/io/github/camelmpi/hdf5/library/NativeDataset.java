package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import hdf.hdf5lib.exceptions.HDF5Exception;
import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.api.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A box within a dataset, and within its compound type the way to one member.
 *
 * @param inner the whole sizes of the last axes, which are those of the arrays that its values are
 */
record NativeDataset(
        NativeReader file, String path, List<String> member, Hdf5Type type, long[] inner, long[] start, long[] count)
        implements Hdf5Dataset {

    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    /** One of the library's read functions. */
    @FunctionalInterface
    private interface Read<A> {
        void into(long dataset, long type, long memory, long selection, long transfer, A array);
    }

    static NativeDataset whole(NativeReader file, String path) {
        return file.read(path, handles -> {
            long dataset = file.open(path, handles);
            checkSources(file, path, dataset, Hyperslab.EMPTY, handles);
            long[] shape = shape(handles.space(H5.H5Dget_space(dataset)));
            FieldType field = FieldType.of(handles.type(H5.H5Dget_type(dataset)), List.of(), handles);
            long[] all = ArrayUtils.addAll(shape, field.axes());
            return new NativeDataset(
                    file, path, List.of(), describe(field, handles), field.axes(), new long[all.length], all);
        });
    }

    private static Hdf5Type describe(FieldType field, Handles handles) {
        return field.isSequence() ? new Hdf5Type(Kind.SEQUENCE, 0) : Types.describe(field.leaf(), handles);
    }

    static long[] shape(long space) {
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
        return file.read(path, handles -> {
            long leaf = field(member, handles).leaf();
            return H5.H5Tget_class(leaf) == HDF5Constants.H5T_COMPOUND ? Types.members(leaf) : List.of();
        });
    }

    @Override
    public Hdf5Dataset field(String name) {
        List<String> fields = fields();
        if (!fields.contains(name)) {
            throw invalid("has no field " + name + (fields.isEmpty() ? "" : ", only " + fields));
        }
        List<String> deeper = new ArrayList<>(member);
        deeper.add(name);
        return file.read(path, handles -> {
            FieldType field = field(deeper, handles);
            long[] added =
                    ArrayUtils.subarray(field.axes(), field(member, handles).axes().length, Integer.MAX_VALUE);
            return new NativeDataset(
                    file,
                    path,
                    deeper,
                    describe(field, handles),
                    ArrayUtils.addAll(inner, added),
                    Arrays.copyOf(start, start.length + added.length),
                    ArrayUtils.addAll(count, added));
        });
    }

    @Override
    public Hdf5Dataset rows(long first, long rows) {
        if (count.length == 0) {
            return new NativeDataset(file, path, member, type, new long[] {1}, new long[1], new long[] {1})
                    .rows(first, rows);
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
        return new NativeDataset(file, path, member, type, inner, absolute, size.clone());
    }

    @Override
    public double[] doubles() {
        expect(type.isNumber(), "numbers");
        if (isBitField()) {
            return Arrays.stream(longBits())
                    .mapToDouble(bits -> bits < 0 ? 2.0 * (double) (bits >>> 1) : (double) bits)
                    .toArray();
        }
        double[] values = read(HDF5Constants.H5T_NATIVE_DOUBLE, double[]::new, H5::H5Dread_double);
        checkRange(Hdf5Type.FLOAT64, i -> values[i]);
        return values;
    }

    @Override
    public float[] floats() {
        expect(type.isNumber(), "numbers");
        if (isBitField()) {
            double[] wide = doubles();
            float[] narrow = new float[wide.length];
            for (int i = 0; i < wide.length; i++) {
                narrow[i] = (float) wide[i];
            }
            return narrow;
        }
        float[] values = read(HDF5Constants.H5T_NATIVE_FLOAT, float[]::new, H5::H5Dread_float);
        checkRange(Hdf5Type.FLOAT32, i -> values[i]);
        return values;
    }

    private void checkRange(Hdf5Type readAs, IntToDoubleFunction values) {
        if (type.kind() == Kind.FLOAT
                && type.bytes() > readAs.bytes()
                && Types.overflowed(
                        (int) new Hyperslab(start, count).size(),
                        values,
                        wide -> read(wide, double[]::new, H5::H5Dread_double))) {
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
        return read(isBitField() ? HDF5Constants.H5T_STD_B64LE : wide, long[]::new, H5::H5Dread_long);
    }

    @Override
    public String[] strings() {
        expect(type.kind() == Kind.TEXT, "text");
        return (String[]) decoded();
    }

    @Override
    public byte[] bytes() {
        expect(type.bytes() > 0 && type.kind() != Kind.OTHER, "values of a fixed size");
        return file.read(path, handles -> {
            FieldType field = field(member, handles);
            expect(!Types.holdsAddresses(field.leaf()), "values of a fixed size");
            byte[] bytes = new byte[length(type.bytes()) * type.bytes()];
            if (bytes.length > 0) {
                transfer(
                        (dataset, as, memory, selection, transfer, into) ->
                                Bindings.LOADED.readDataset(dataset, as, memory, selection, into),
                        field.inMemory(field.leaf(), handles),
                        bytes,
                        handles);
            }
            return (byte[]) cropped(bytes, type.bytes());
        });
    }

    @Override
    public Object values() {
        if (type.kind() == Kind.FLOAT) {
            return type.bytes() <= 4 ? floats() : doubles();
        }
        boolean integers = type.kind() == Kind.SIGNED || type.kind() == Kind.UNSIGNED;
        return integers && type.bytes() > 4 ? longs() : decoded();
    }

    private Object decoded() {
        return file.read(path, handles -> {
            FieldType field = field(member, handles);
            Kind leaf = Types.describe(field.leaf(), handles).kind();
            expect(leaf != Kind.COMPOUND && leaf != Kind.OTHER, "numbers, booleans, text or bytes");
            int stored = length(Math.max(2 * type.bytes(), type.bytes() == 0 ? FieldType.SEQUENCE_BYTES : 0)) == 0
                    ? 0
                    : (int) outer().size();
            Read<byte[]> read = (dataset, as, memory, selection, transfer, into) ->
                    Bindings.LOADED.readDataset(dataset, as, memory, selection, into);
            return cropped(
                    new ValueDecoder(field, handles)
                            .read(stored, (as, into) -> transfer(read, as, into, handles), handles),
                    1);
        });
    }

    @SuppressWarnings("unchecked") // a cropped array keeps its class
    private <A> A read(long valueType, IntFunction<A> allocate, Read<A> read) {
        int length = length(1);
        A array = allocate.apply(length);
        return length == 0
                ? array
                : file.read(path, handles -> {
                    transfer(read, field(member, handles).inMemory(valueType, handles), array, handles);
                    return (A) cropped(array, 1);
                });
    }

    private <A> void transfer(Read<A> read, long memoryType, A array, Handles handles) {
        long dataset = file.open(path, handles);
        long selection = handles.space(H5.H5Dget_space(dataset));
        Hyperslab box = outer();
        box.select(selection);
        checkSources(file, path, dataset, box, handles);
        try {
            read.into(dataset, memoryType, handles.space(box.count()), selection, H5P_DEFAULT, array);
        } catch (HDF5Exception e) {
            String cause = Hdf5Errors.explain(e);
            checkFilters(creation(dataset, handles));
            throw file.invalid("cannot read " + path + ": " + cause);
        }
    }

    /** The box along the dataset's own axes. The library reads the arrays in it whole. */
    private Hyperslab outer() {
        int axes = count.length - inner.length;
        return new Hyperslab(Arrays.copyOf(start, axes), Arrays.copyOf(count, axes));
    }

    private long[] readShape() {
        return ArrayUtils.addAll(outer().count(), inner);
    }

    private Object cropped(Object read, int width) {
        long[] corner = start.clone();
        Arrays.fill(corner, 0, count.length - inner.length, 0);
        return new Hyperslab(corner, count).cut(read, readShape(), width);
    }

    private boolean isBitField() {
        return type.kind() == Kind.UNSIGNED
                && file.read(path, handles -> field(member, handles).isBitField());
    }

    /** Refuses a box whose values are in other files that are missing, unreadable or too short. */
    void checkSources(Hyperslab box, Handles keptOpen) {
        file.read(path, handles -> {
            checkSources(file, path, file.open(path, handles), box, keptOpen);
            return box;
        });
    }

    private static void checkSources(NativeReader file, String path, long dataset, Hyperslab box, Handles handles) {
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
        return file.invalid(
                (member.isEmpty() ? "" : "the field " + String.join("/", member) + " of ") + path + " " + problem);
    }

    private FieldType field(List<String> way, Handles handles) {
        return FieldType.of(handles.type(H5.H5Dget_type(file.open(path, handles))), way, handles);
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

    /** How many values the library reads for the box, if an array can hold that many times {@code width}. */
    private int length(int width) {
        double length = new Hyperslab(start, count).size() == 0
                ? 0
                : Arrays.stream(readShape()).asDoubleStream().reduce(1, (a, b) -> a * b);
        double bytes = length * Math.max(type.bytes(), width);
        if (length * width > MAX_ARRAY || bytes > (double) Runtime.getRuntime().maxMemory()) {
            throw file.invalid(Arrays.toString(count) + " values of " + path
                    + " are too many to hold at once: read fewer rows at a time");
        }
        return (int) length;
    }

    private void expect(boolean fits, String wanted) {
        if (!fits) {
            String stored = file.read(path, handles -> {
                long leaf = field(member, handles).leaf();
                Hdf5Type values = Types.describe(leaf, handles);
                return (type.kind() == Kind.SEQUENCE ? "sequence of " : "")
                        + (values.kind() == Kind.OTHER ? Types.unreadable(leaf) : values);
            });
            throw invalid("is of type " + stored + (fields().isEmpty() ? "" : " with the fields " + fields())
                    + ", expected " + wanted);
        }
    }
}
