package io.github.camelmpi.api;

/**
 * The type of a dataset's values. Numbers are written little-endian.
 *
 * @param kind what a value is
 * @param bytes how much room it takes; 0 for text of variable length
 */
public record Hdf5Type(Kind kind, int bytes) {

    /** What a value is. Only files of other tools hold the last two. */
    public enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        BOOLEAN,
        TIME,
        TEXT,
        COMPOUND,
        OTHER
    }

    public static final Hdf5Type FLOAT64 = new Hdf5Type(Kind.FLOAT, 8);
    public static final Hdf5Type FLOAT32 = new Hdf5Type(Kind.FLOAT, 4);
    public static final Hdf5Type INT64 = new Hdf5Type(Kind.SIGNED, 8);
    public static final Hdf5Type INT32 = new Hdf5Type(Kind.SIGNED, 4);
    public static final Hdf5Type INT16 = new Hdf5Type(Kind.SIGNED, 2);
    public static final Hdf5Type INT8 = new Hdf5Type(Kind.SIGNED, 1);
    public static final Hdf5Type UINT64 = new Hdf5Type(Kind.UNSIGNED, 8);
    public static final Hdf5Type UINT32 = new Hdf5Type(Kind.UNSIGNED, 4);
    public static final Hdf5Type UINT16 = new Hdf5Type(Kind.UNSIGNED, 2);
    public static final Hdf5Type UINT8 = new Hdf5Type(Kind.UNSIGNED, 1);

    /** One byte, stored as the enumeration that h5py reads as {@code bool}. */
    public static final Hdf5Type BOOLEAN = new Hdf5Type(Kind.BOOLEAN, 1);

    /** Nanoseconds since 1970 in UTC, stored as int64 with a {@code units} attribute that says so. */
    public static final Hdf5Type TIME = new Hdf5Type(Kind.TIME, 8);

    /** UTF-8 text, padded with zeros to a fixed number of bytes. Longer text is an error. */
    public static Hdf5Type text(int bytes) {
        if (bytes < 1) {
            throw new InvalidInputException("the width of text is " + bytes + ", expected 1 byte or more");
        }
        return new Hdf5Type(Kind.TEXT, bytes);
    }

    /** Whether it is a floating-point or an integer type. */
    public boolean isNumber() {
        return kind == Kind.FLOAT || kind == Kind.SIGNED || kind == Kind.UNSIGNED;
    }

    /** Its usual name, such as {@code float64}, {@code uint8} or {@code text(16)}. */
    @Override
    public String toString() {
        return switch (kind) {
            case FLOAT -> "float" + 8 * bytes;
            case SIGNED -> "int" + 8 * bytes;
            case UNSIGNED -> "uint" + 8 * bytes;
            case BOOLEAN -> "bool";
            case TIME -> "time";
            case TEXT -> bytes == 0 ? "text" : "text(" + bytes + ")";
            case COMPOUND -> "compound";
            case OTHER -> "other";
        };
    }
}
