package io.github.camelmpi.hdf5.tensors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads the header of an array in NumPy's {@code .npy} format, which is a Python literal of three fields. */
final class NpyHeader {

    static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);

    private static final int MOST_BYTES = 1 << 20;
    private static final Pattern DESCRIPTION = Pattern.compile("['\"]descr['\"]\\s*:\\s*(?:['\"]([^'\"]*)['\"]|\\[)");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\sL,]*)\\)");
    private static final Pattern TYPE = Pattern.compile("([<>|=]?)([biufcSU])(\\d{1,6})");

    private NpyHeader() {}

    /**
     * @param where the file, or its member, for messages
     * @param size the bytes of the header and the values
     */
    static StoredTensor read(InputStream in, String name, Path file, String where, long size) throws IOException {
        ByteBuffer start = ByteBuffer.wrap(in.readNBytes(10)).order(ByteOrder.LITTLE_ENDIAN);
        if (start.limit() < 10
                || !Arrays.equals(start.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                || start.get(6) < 1
                || start.get(6) > 3) {
            throw new InvalidInputException(where + " is not an array in NumPy's format, version 1 to 3");
        }
        byte[] upper = start.get(6) == 1 ? new byte[0] : in.readNBytes(2);
        long length = Integer.toUnsignedLong(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(start.getShort(8))
                .put(upper)
                .getInt(0));
        String header = length > MOST_BYTES ? "" : new String(in.readNBytes((int) length), ISO_8859_1);
        Matcher description = DESCRIPTION.matcher(header);
        Matcher order = ORDER.matcher(header);
        Matcher shape = SHAPE.matcher(header);
        if (!description.find() || !order.find() || !shape.find()) {
            throw new InvalidInputException(
                    where + " is damaged or cut short: its header lacks the type, order or shape");
        }
        String dtype = Objects.requireNonNullElse(description.group(1), "with named fields");
        long[] sizes = Pattern.compile("\\d+")
                .matcher(shape.group(1))
                .results()
                .mapToLong(found -> NumberUtils.toLong(found.group(), -1))
                .toArray();
        DatasetSpec spec = ModelFiles.spec(where, name, type(where, dtype), sizes);
        long offset = 10 + upper.length + length;
        if (size - offset != spec.bytes()) {
            throw new InvalidInputException(where
                    + (size - offset < spec.bytes() ? " is cut short" : " holds more than one array, or is damaged")
                    + ": " + spec.type() + " of shape " + Arrays.toString(sizes) + " takes " + spec.bytes()
                    + " bytes, but it has " + Math.max(0, size - offset));
        }
        return new StoredTensor(
                spec,
                "",
                file,
                offset,
                dtype.startsWith(">") && !dtype.contains("S") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                order.group(1).equals("True"),
                dtype.contains("U"));
    }

    private static Hdf5Type type(String where, String dtype) {
        Matcher parts = TYPE.matcher(dtype);
        if (parts.matches()) {
            int bytes = Integer.parseInt(parts.group(3));
            Hdf5Type type = switch (parts.group(2)) {
                case "b" -> new Hdf5Type(Kind.BOOLEAN, bytes);
                case "i" -> new Hdf5Type(Kind.SIGNED, bytes);
                case "u" -> new Hdf5Type(Kind.UNSIGNED, bytes);
                case "f" -> new Hdf5Type(Kind.FLOAT, bytes);
                case "c" -> new Hdf5Type(Kind.COMPLEX, bytes);
                case "S" -> new Hdf5Type(Kind.TEXT, bytes);
                default -> new Hdf5Type(Kind.TEXT, Integer.BYTES * bytes);
            };
            if (DatasetSpec.isWritable(type)) {
                return type;
            }
        }
        throw new InvalidInputException(where
                + (dtype.matches(".?O\\d*")
                        ? " holds pickled Python objects, which are never loaded. Save each array by itself, as in np.savez(file, **arrays)"
                        : " has the type " + dtype + ", expected booleans, text, or numbers of up to 64 bits a part"));
    }
}
