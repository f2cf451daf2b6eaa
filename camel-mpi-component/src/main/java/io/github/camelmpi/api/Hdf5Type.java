package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/**
 * The type of a dataset's values. Numbers are written little-endian.
 *
 * @param kind what a value is
 * @param bytes how much room it takes; 0 for text of variable length
 */
public record Hdf5Type(Kind kind, int bytes) {

    /** What a value is. */
    public enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        BOOLEAN,
        TIME,
        TEXT,
        /** Named fields. Only read. */
        COMPOUND,
        /** What cannot be read, such as a reference. */
        OTHER,
        /** Bytes without a meaning. Only read. */
        OPAQUE,
        /** A list of variable length. Only read. */
        SEQUENCE,
        /** The upper half of a float32. It is read as {@link #FLOAT}. */
        BFLOAT,
        /** Two floats. It is read as a {@link #COMPOUND} of {@code r} and {@code i}. */
        COMPLEX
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

    /** Java has no such numbers, so its bits go through {@link RowSink#reserve}. */
    public static final Hdf5Type FLOAT16 = new Hdf5Type(Kind.FLOAT, 2);

    /** Written as {@link #FLOAT16} is. h5py reads it as float32, exactly. */
    public static final Hdf5Type BFLOAT16 = new Hdf5Type(Kind.BFLOAT, 2);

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

    // Written out, since a JVM's first use of a record's own would hold up each rank's first write.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hdf5Type type && kind == type.kind && bytes == type.bytes;
    }

    @Override
    public int hashCode() {
        return 31 * kind.hashCode() + bytes;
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
            case OPAQUE -> "opaque(" + bytes + ")";
            case SEQUENCE -> "sequence";
            case BFLOAT -> "bfloat16";
            case COMPLEX -> "complex" + 8 * bytes;
        };
    }
}
