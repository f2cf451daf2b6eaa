package io.github.camelmpi.hdf5.tensors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.rows.BlockSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/**
 * A tensor in a model file.
 *
 * @param spec its name, and the type and shape that it has in HDF5
 * @param dtype the model file's name for its type if HDF5 holds only its bits; else empty
 * @param offset where its values start in {@code file}
 * @param columnMajor whether its first axis varies fastest, as in Fortran
 * @param utf32 whether it is NumPy's text, which becomes UTF-8 of the same width
 */
public record StoredTensor(
        DatasetSpec spec, String dtype, Path file, long offset, ByteOrder order, boolean columnMajor, boolean utf32) {

    StoredTensor at(Path other, long start) {
        return new StoredTensor(spec, dtype, other, start, order, columnMajor, utf32);
    }

    /** Reads its values as HDF5 stores them. */
    public BlockSink.Supply values() {
        BlockSink.Supply stored = columnMajor && spec.shape().length > 1 ? new ColumnMajor(this) : this::read;
        return (position, into) -> {
            ByteBuffer values = into.slice().order(order);
            stored.read(position, into);
            if (utf32) {
                recode(values);
            } else if (order == ByteOrder.BIG_ENDIAN) {
                swap(
                        values,
                        spec.type().kind() == Hdf5Type.Kind.COMPLEX
                                ? spec.type().bytes() / 2
                                : spec.type().bytes());
            }
        };
    }

    private void read(long position, ByteBuffer into) {
        try (FileChannel channel = FileChannel.open(file)) {
            IOUtils.readFully(channel.position(offset + position), into);
        } catch (IOException e) {
            throw ModelFiles.unreadable(file, e);
        }
    }

    private static void swap(ByteBuffer values, int width) {
        for (int start = 0; start < values.limit(); start += width) {
            for (int low = start, high = start + width - 1; low < high; low++, high--) {
                byte other = values.get(low);
                values.put(low, values.get(high)).put(high, other);
            }
        }
    }

    private void recode(ByteBuffer values) {
        int[] letters = new int[spec.type().bytes() / Integer.BYTES];
        for (int start = 0; start < values.limit(); start += spec.type().bytes()) {
            values.position(start).asIntBuffer().get(letters);
            if (!Arrays.stream(letters)
                    .allMatch(letter ->
                            Character.isValidCodePoint(letter) && Character.getType(letter) != Character.SURROGATE)) {
                throw new InvalidInputException(file + ": " + spec.path() + " holds text that is not Unicode");
            }
            values.put(Arrays.copyOf(
                    new String(letters, 0, letters.length).getBytes(UTF_8),
                    spec.type().bytes()));
        }
    }
}
