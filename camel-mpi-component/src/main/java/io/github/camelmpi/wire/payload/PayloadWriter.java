package io.github.camelmpi.wire.payload;

import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.wire.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one tagged value. */
final class PayloadWriter {

    private PayloadWriter() {}

    static void write(ByteWriter sink, @Nullable Object value, int depth) {
        if (value == null) {
            tag(sink, Tag.NULL);
        } else if (value instanceof Integer number) {
            tag(sink, Tag.INT).putInt(number);
        } else if (value instanceof Double number) {
            tag(sink, Tag.DOUBLE).putLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof Long number) {
            tag(sink, Tag.LONG).putLong(number);
        } else if (value instanceof String text) {
            writeString(sink, text);
        } else if (!writeRareScalar(sink, value) && !writePrimitiveArray(sink, value)) {
            writeComposite(sink, value, depth + 1);
        }
    }

    private static void writeString(ByteWriter sink, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                tag(sink, Tag.WIDE_STRING)
                        .putArray(text.length(), 2)
                        .asCharBuffer()
                        .put(text);
                return;
            }
        }
        tag(sink, Tag.STRING).putString(text);
    }

    private static boolean writeRareScalar(ByteWriter sink, Object value) {
        if (value instanceof Boolean truth) {
            tag(sink, truth ? Tag.TRUE : Tag.FALSE);
        } else if (value instanceof Float number) {
            tag(sink, Tag.FLOAT).putInt(Float.floatToRawIntBits(number));
        } else if (value instanceof Byte number) {
            tag(sink, Tag.BYTE).putByte(number);
        } else if (value instanceof Short number) {
            tag(sink, Tag.SHORT).putInt(number);
        } else if (value instanceof Character character) {
            tag(sink, Tag.CHAR).putInt(character);
        } else if (value instanceof BigInteger number) {
            tag(sink, Tag.BIG_INTEGER).putBytes(number.toByteArray());
        } else if (value instanceof BigDecimal number) {
            tag(sink, Tag.BIG_DECIMAL)
                    .putBytes(number.unscaledValue().toByteArray())
                    .putInt(number.scale());
        } else if (value instanceof Enum<?> constant) {
            writeString(sink, constant.name());
        } else {
            return false;
        }
        return true;
    }

    private static boolean writePrimitiveArray(ByteWriter sink, Object value) {
        if (value instanceof double[] array) {
            tag(sink, Tag.DOUBLES).putArray(array.length, 8).asDoubleBuffer().put(array);
        } else if (value instanceof byte[] array) {
            tag(sink, Tag.BYTES).putBytes(array);
        } else if (value instanceof float[] array) {
            tag(sink, Tag.FLOATS).putArray(array.length, 4).asFloatBuffer().put(array);
        } else if (value instanceof int[] array) {
            tag(sink, Tag.INTS).putArray(array.length, 4).asIntBuffer().put(array);
        } else if (value instanceof long[] array) {
            tag(sink, Tag.LONGS).putArray(array.length, 8).asLongBuffer().put(array);
        } else if (value instanceof short[] array) {
            tag(sink, Tag.SHORTS).putArray(array.length, 2).asShortBuffer().put(array);
        } else if (value instanceof char[] array) {
            tag(sink, Tag.CHARS).putArray(array.length, 2).asCharBuffer().put(array);
        } else if (value instanceof boolean[] array) {
            ByteBuffer room = tag(sink, Tag.BOOLEANS).putArray(array.length, 1);
            for (boolean truth : array) {
                room.put((byte) (truth ? 1 : 0));
            }
        } else {
            return false;
        }
        return true;
    }

    private static void writeComposite(ByteWriter sink, Object value, int depth) {
        if (depth > Payloads.MAX_DEPTH) {
            throw new PayloadException("the payload nests more than " + Payloads.MAX_DEPTH + " deep; does a "
                    + value.getClass().getName() + " contain itself?");
        }
        if (value instanceof Collection<?> elements) {
            // A snapshot, so that the count holds even for a concurrent collection.
            writeList(sink, elements.toArray(), depth);
        } else if (value instanceof Object[] elements) {
            writeList(sink, elements, depth);
        } else if (value instanceof Map<?, ?> map) {
            Map.Entry<?, ?>[] entries = map.entrySet().toArray(new Map.Entry<?, ?>[0]);
            tag(sink, Tag.MAP).putInt(entries.length);
            for (Map.Entry<?, ?> entry : entries) {
                write(sink, entry.getKey(), depth);
                write(sink, entry.getValue(), depth);
            }
        } else if (value instanceof PlainRecord) {
            write(sink, PlainRecords.untyped(value, value.getClass()), depth - 1);
        } else if (Beans.isBean(value.getClass())) {
            write(sink, Beans.untyped(value), depth);
        } else if (Optionals.isOptional(value.getClass())) {
            write(sink, Optionals.unwrap(value), depth);
        } else {
            TextValue<?> kind = TextValue.of(value);
            if (kind == null) {
                throw new PayloadException("a " + value.getClass().getName() + " cannot travel to or from a rank;"
                        + " use primitives, strings, times, arrays, lists, maps, records or beans");
            }
            kind.write(tag(sink, Tag.TEXT_VALUE), value);
        }
    }

    private static void writeList(ByteWriter sink, @Nullable Object[] elements, int depth) {
        tag(sink, Tag.LIST).putInt(elements.length);
        for (Object element : elements) {
            write(sink, element, depth);
        }
    }

    private static ByteWriter tag(ByteWriter sink, Tag tag) {
        return sink.putByte(tag.ordinal());
    }
}
