package io.github.camelmpi.wire.payload;

import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Encodes application headers; none take no bytes. */
public final class Headers {

    /** Camel's name for the charset of a message's bytes. It travels unless that is UTF-8. */
    public static final String CHARSET = "CamelCharsetName";

    public static final String UTF_8 = "UTF-8";

    /** The most that one task's headers may take. */
    private static final int MAX_BYTES = 16 << 20;

    private Headers() {}

    /** The name of the charset in which the bytes that came with these headers are text. */
    public static String charset(Map<String, Object> headers) {
        return headers.get(CHARSET) instanceof String name ? name : UTF_8;
    }

    public static Slice encode(Map<String, Object> headers) {
        return headers.isEmpty() ? Slice.EMPTY : Slice.of(Payloads.encode(headers, MAX_BYTES));
    }

    public static Map<String, Object> decode(Slice bytes) {
        if (bytes.length() == 0) {
            return Map.of();
        }
        if (!(Payloads.decode(bytes) instanceof Map<?, ?> decoded)) {
            throw new MalformedDataException("the headers are not a map");
        }
        Map<String, Object> headers = new LinkedHashMap<>();
        decoded.forEach((name, value) -> {
            if (value != null) {
                headers.put(String.valueOf(name), value);
            }
        });
        return Collections.unmodifiableMap(headers);
    }
}
