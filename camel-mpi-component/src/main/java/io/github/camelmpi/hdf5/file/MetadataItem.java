package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * An attribute, or a small dataset that is written along with the layout.
 *
 * @param attribute the attribute's name; empty for a dataset
 * @param values an array of primitives or strings
 * @param scalar whether its single value is stored without an axis
 */
public record MetadataItem(String path, String attribute, Object values, boolean scalar) {

    private static final int MAX_ATTRIBUTE_BYTES = 64_000;
    private static final int STRING_REFERENCE_BYTES = 16;

    public MetadataItem {
        // An array of strings arrives from another rank as a list.
        values = values instanceof List<?> texts ? texts.toArray(new String[0]) : values;
    }

    public boolean isAttribute() {
        return !attribute.isEmpty();
    }

    public int length() {
        return Array.getLength(values);
    }

    /** Which item it is, as a message puts it. */
    public String label() {
        return isAttribute() ? "attribute " + attribute + " of " + path : path;
    }

    /** Refuses values that a file cannot hold. */
    public void check() {
        if (values instanceof String[] texts
                && Arrays.stream(texts).anyMatch(text -> text == null || text.indexOf(0) >= 0)) {
            throw new InvalidInputException(label() + " holds a null, or text with a NUL");
        }
        Class<?> element = values.getClass().getComponentType();
        int valueBytes = element == String.class
                ? STRING_REFERENCE_BYTES
                : typeOf(element).bytes();
        if (valueBytes == 0) {
            throw new InvalidInputException(label() + " holds a " + element.getTypeName()
                    + ", expected a string, boolean, number or time, or an array of primitives or strings");
        }
        if (isAttribute() && (long) length() * valueBytes > MAX_ATTRIBUTE_BYTES) {
            throw new InvalidInputException(label() + " has " + length() + " values, and HDF5 allows it "
                    + MAX_ATTRIBUTE_BYTES / valueBytes + ": make it a dataset");
        }
    }

    /** The type that stores an array of primitives. */
    public static Hdf5Type typeOf(Class<?> primitive) {
        return switch (primitive.getName()) {
            case "double" -> Hdf5Type.FLOAT64;
            case "float" -> Hdf5Type.FLOAT32;
            case "long" -> Hdf5Type.INT64;
            case "int" -> Hdf5Type.INT32;
            case "short" -> Hdf5Type.INT16;
            case "byte" -> Hdf5Type.INT8;
            case "boolean" -> Hdf5Type.BOOLEAN;
            default -> new Hdf5Type(Hdf5Type.Kind.OTHER, 0);
        };
    }

    /** Whether a scalar or an array has the same values, whatever the width of its numbers. */
    public boolean holds(Object other) {
        return comparable(values).equals(comparable(other));
    }

    /** A scalar or an array, as a message shows it. */
    public static String show(Object value) {
        List<Object> all = comparable(value);
        String text = all.size() == 1 ? all.get(0).toString() : all.toString();
        return text.length() > 80 ? text.substring(0, 80) + "..." : text;
    }

    private static List<Object> comparable(Object value) {
        Object array = value.getClass().isArray() ? value : new Object[] {value};
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> widest(Objects.requireNonNull(Array.get(array, i))))
                .toList();
    }

    private static Object widest(Object value) {
        if (!(value instanceof Number number) || value instanceof BigInteger) {
            return value;
        }
        if (number instanceof Double || number instanceof Float) {
            double real = number.doubleValue();
            if (real != Math.rint(real) || Math.abs(real) > 0x1p53) {
                return real;
            }
        }
        return number.longValue();
    }
}
