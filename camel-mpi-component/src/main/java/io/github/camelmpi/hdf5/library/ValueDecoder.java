package io.github.camelmpi.hdf5.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.hdf5.rows.NumberValues;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Turns the bytes that the library reads for a field into the smallest Java array that holds its type. */
final class ValueDecoder {

    private final FieldType field;
    private final Hdf5Type type;
    private final long memoryType;
    private final int width;
    private final int padding;

    ValueDecoder(FieldType field, Handles handles) {
        this.field = field;
        type = Types.describe(field.leaf(), handles);
        memoryType = switch (type.kind()) {
            case FLOAT -> type.bytes() <= 4 ? HDF5Constants.H5T_NATIVE_FLOAT : HDF5Constants.H5T_NATIVE_DOUBLE;
            case SIGNED, UNSIGNED, BOOLEAN -> integers(handles);
            default -> field.leaf();
        };
        width = (int) H5.H5Tget_size(memoryType);
        padding = type.kind() == Kind.TEXT ? H5.H5Tget_strpad(memoryType) : 0;
    }

    private long integers(Handles handles) {
        int needed = type.kind() == Kind.UNSIGNED ? 2 * type.bytes() : type.bytes();
        int bytes = Math.min(Long.BYTES, Integer.highestOneBit(2 * needed - 1));
        if (field.isBitField()) {
            return bytes == 2
                    ? HDF5Constants.H5T_STD_B16LE
                    : bytes == 4 ? HDF5Constants.H5T_STD_B32LE : HDF5Constants.H5T_STD_B64LE;
        }
        return Types.create(new Hdf5Type(type.kind() == Kind.UNSIGNED ? Kind.UNSIGNED : Kind.SIGNED, bytes), handles);
    }

    /**
     * Reads and decodes {@code count} of a dataset's or an attribute's values. A uint64 from 2^63 up makes its array one
     * of {@code BigInteger}.
     *
     * @param read fills an array with values of the given type
     */
    Object read(int count, BiConsumer<Long, byte[]> read, Handles handles) {
        long whole = field.inMemory(memoryType, handles);
        byte[] bytes = new byte[Math.toIntExact(count * H5.H5Tget_size(whole))];
        if (count > 0) {
            read.accept(whole, bytes);
        }
        try (NativeMemory memory = new NativeMemory()) {
            return decode(bytes, field.steps(), memory);
        } finally {
            if (count > 0 && (field.isSequence() || type.bytes() == 0)) {
                Bindings.LOADED.reclaim(whole, handles.space(new long[] {count}), bytes);
            }
        }
    }

    private Object decode(byte[] bytes, List<FieldType.Step> steps, NativeMemory memory) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int sequence = steps.indexOf(new FieldType.Sequence());
        if (sequence < 0) {
            return leaves(in, bytes.length / width, memory);
        }
        List<FieldType.Step> inner = steps.subList(sequence + 1, steps.size());
        FieldType item = new FieldType(inner, field.leaf());
        long itemBytes = Arrays.stream(item.axes())
                .reduce(item.isSequence() ? FieldType.SEQUENCE_BYTES : width, Math::multiplyExact);
        Object[] rows = new Object[bytes.length / FieldType.SEQUENCE_BYTES];
        for (int i = 0; i < rows.length; i++) {
            int length = Math.toIntExact(in.getLong() * itemBytes);
            rows[i] = decode(memory.read(in.getLong(), length), inner, memory);
        }
        return rows;
    }

    private Object leaves(ByteBuffer in, int count, NativeMemory memory) {
        return switch (type.kind()) {
            case TEXT ->
                IntStream.range(0, count)
                        .mapToObj(i -> text(type.bytes() == 0 ? memory.string(in.getLong()) : unpadded(next(in))))
                        .toArray(String[]::new);
            case OPAQUE -> IntStream.range(0, count).mapToObj(i -> next(in)).toArray(byte[][]::new);
            case BOOLEAN -> {
                boolean[] truths = new boolean[count];
                for (int i = 0; i < count; i++) {
                    truths[i] = in.get() != 0;
                }
                yield truths;
            }
            case FLOAT ->
                width == 4
                        ? FloatBuffer.allocate(count).put(in.asFloatBuffer()).array()
                        : DoubleBuffer.allocate(count).put(in.asDoubleBuffer()).array();
            default ->
                switch (width) {
                    case 1 -> ByteBuffer.allocate(count).put(in).array();
                    case 2 ->
                        ShortBuffer.allocate(count).put(in.asShortBuffer()).array();
                    case 4 -> IntBuffer.allocate(count).put(in.asIntBuffer()).array();
                    default ->
                        exact(LongBuffer.allocate(count).put(in.asLongBuffer()).array());
                };
        };
    }

    private Object exact(long[] bits) {
        return type.kind() == Kind.UNSIGNED ? NumberValues.unsigned(bits) : bits;
    }

    private byte[] next(ByteBuffer in) {
        byte[] value = new byte[width];
        in.get(value);
        return value;
    }

    /** As h5py has it: a NUL ends the text only where its type says that it is terminated. */
    private byte[] unpadded(byte[] value) {
        int length = value.length;
        if (padding == HDF5Constants.H5T_STR_NULLTERM) {
            length = (int)
                    IntStream.range(0, length).takeWhile(i -> value[i] != 0).count();
        }
        while (length > 0
                && (value[length - 1] == 0
                        || (value[length - 1] == ' ' && padding == HDF5Constants.H5T_STR_SPACEPAD))) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /** NumPy stores bytes of any encoding. The five that Windows-1252 lacks keep their numbers. */
    private static String text(byte[] bytes) {
        String utf8 = new String(bytes, UTF_8);
        if (utf8.indexOf('\uFFFD') < 0 || Arrays.equals(utf8.getBytes(UTF_8), bytes)) {
            return utf8;
        }
        char[] letters = new String(bytes, Charset.forName("windows-1252")).toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] == '\uFFFD' ? (char) (bytes[i] & 0xFF) : letters[i];
        }
        return new String(letters);
    }
}
