package io.github.camelmpi.wire.payload;

import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Encodes inputs and results. Null, boxed primitives, big numbers, strings, times, UUIDs, URIs, primitive arrays, lists
 * and maps come back exactly. Other collections and arrays come back as lists, enums as their names, optionals as their
 * content, records and beans as maps. No class name is ever written or read.
 */
public final class Payloads {

    /** The most that one array can hold, less room for a frame around it. */
    public static final long MAX_BYTES = 2_000_000_000L;

    /** Deeper nesting is taken for a cycle. */
    static final int MAX_DEPTH = 200;

    private static final Set<Class<?>> SCALARS = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            String.class);

    private Payloads() {}

    /** Whether a value of this class can travel, provided that what it holds can. */
    public static boolean supports(@Nullable Object value) {
        return value == null
                || value.getClass().isArray()
                || value instanceof Collection
                || value instanceof Map
                || isSingle(value)
                || Optionals.isOptional(value.getClass())
                || Beans.isBean(value.getClass());
    }

    /** Whether a value travels and holds no others: a number, a string, an enum constant, a time and the like. */
    public static boolean isSingle(Object value) {
        return SCALARS.contains(value.getClass()) || value instanceof Enum || TextValue.of(value) != null;
    }

    /** Whether a value travels as a map of its properties. */
    public static boolean isBean(Object value) {
        return Beans.isBean(value.getClass()) && !(value instanceof Enum);
    }

    /** A single value as text, which for a time is ISO 8601. */
    public static String text(Object value) {
        TextValue<?> kind = value instanceof String ? null : TextValue.of(value);
        return kind == null ? value.toString() : kind.text(value);
    }

    /** As {@link #encode(Object, long)}, with the largest limit. */
    public static byte[] encode(@Nullable Object value) {
        return encode(value, MAX_BYTES);
    }

    /** Throws {@link PayloadException} if the value has a part that cannot travel, or needs more than the limit. */
    public static byte[] encode(@Nullable Object value, long limit) {
        return write(new ByteWriter(usualSize(value), limit), value).toArray();
    }

    /** The same, for a payload that is given to {@link BufferPool#release} once it has been sent. */
    public static Slice encodeToSend(@Nullable Object value, long limit) {
        return write(new ByteWriter(usualSize(value), limit, true), value).finish();
    }

    /** Adds a value to the sink, and returns that. */
    public static ByteWriter write(ByteWriter sink, @Nullable Object value) {
        PayloadWriter.write(sink, value, 0);
        return sink;
    }

    private static int usualSize(@Nullable Object value) {
        return value instanceof Integer ? 5 : value instanceof Number ? 9 : 64;
    }

    public static @Nullable Object decode(byte[] bytes) {
        return decode(Slice.of(bytes));
    }

    /** Throws {@link MalformedDataException} unless the bytes are exactly one value. */
    public static @Nullable Object decode(Slice bytes) {
        return decode(new ByteReader(bytes));
    }

    /** The same, for all that a reader has left. */
    public static @Nullable Object decode(ByteReader source) {
        Object value = PayloadReader.read(source, 0);
        source.expectEnd();
        return value;
    }
}
