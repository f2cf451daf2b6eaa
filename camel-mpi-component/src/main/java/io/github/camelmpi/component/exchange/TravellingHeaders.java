package io.github.camelmpi.component.exchange;

import io.github.camelmpi.wire.Payloads;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;

/** Which headers go between host and rank. */
public final class TravellingHeaders {

    /** Keeps Camel's own headers, ours among them, and HTTP credentials at home, in both directions. */
    public static final HeaderFilterStrategy DEFAULT_FILTER = new HeaderFilterStrategy() {
        @Override
        public boolean applyFilterToCamelHeaders(String name, @Nullable Object value, Exchange exchange) {
            return staysAtHome(name);
        }

        @Override
        public boolean applyFilterToExternalHeaders(String name, @Nullable Object value, Exchange exchange) {
            return staysAtHome(name);
        }
    };

    private static final int MAX_DEPTH = 8;
    private static final Set<String> CREDENTIALS = Set.of("authorization", "proxy-authorization", "cookie");

    private TravellingHeaders() {}

    /** The message's headers that pass the filter and hold plain data. */
    public static Map<String, Object> leaving(Exchange exchange, HeaderFilterStrategy filter) {
        Message message = exchange.getMessage();
        if (!message.hasHeaders()) {
            return Map.of();
        }
        Map<String, Object> leaving = new HashMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (!filter.applyFilterToCamelHeaders(name, value, exchange) && value != null && isPlainData(value, 0)) {
                leaving.put(name, value);
            }
        });
        return leaving;
    }

    /** Sets the headers that came from the other side and pass the filter. */
    public static void arrive(Map<String, Object> headers, Exchange exchange, HeaderFilterStrategy filter) {
        headers.forEach((name, value) -> {
            if (!filter.applyFilterToExternalHeaders(name, value, exchange)) {
                exchange.getMessage().setHeader(name, value);
            }
        });
    }

    private static boolean staysAtHome(String name) {
        return startsWith(name, "Camel")
                || startsWith(name, "org.apache.camel.")
                || CREDENTIALS.contains(name.toLowerCase(Locale.ROOT));
    }

    private static boolean startsWith(String name, String prefix) {
        return name.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    /** Beans stay behind: a header is too often a handle, such as a request or a session, whose getters are no data. */
    private static boolean isPlainData(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Character) {
            return true;
        }
        if (value instanceof Number) {
            return value.getClass().getName().startsWith("java.") && Payloads.supports(value);
        }
        if (depth == MAX_DEPTH) {
            return false;
        }
        if (value instanceof List<?> list) {
            return list.stream().allMatch(element -> isPlainData(element, depth + 1));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .allMatch(entry ->
                            isPlainData(entry.getKey(), depth + 1) && isPlainData(entry.getValue(), depth + 1));
        }
        return value.getClass().isArray() && value.getClass().getComponentType().isPrimitive();
    }
}
