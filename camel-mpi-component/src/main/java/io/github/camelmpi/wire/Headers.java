package io.github.camelmpi.wire;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Encodes application headers; none take no bytes. */
public final class Headers {

    private Headers() {}

    public static Slice encode(Map<String, Object> headers) {
        return headers.isEmpty() ? Slice.EMPTY : Slice.of(Payloads.encode(headers, Packet.HEADERS_BYTES));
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
