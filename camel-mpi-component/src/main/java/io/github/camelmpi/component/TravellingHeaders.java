package io.github.camelmpi.component;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;

/** Which headers go between host and rank. */
final class TravellingHeaders {

    /** Keeps Camel's own headers, ours among them, and HTTP credentials at home, in both directions. */
    static final HeaderFilterStrategy DEFAULT_FILTER = new HeaderFilterStrategy() {
        @Override
        public boolean applyFilterToCamelHeaders(String name, @Nullable Object value, Exchange exchange) {
            return staysAtHome(name);
        }

        @Override
        public boolean applyFilterToExternalHeaders(String name, @Nullable Object value, Exchange exchange) {
            return staysAtHome(name);
        }
    };

    private static final Set<String> CREDENTIALS = Set.of("authorization", "proxy-authorization", "cookie");

    private TravellingHeaders() {}

    /** The message's headers that pass the filter and whose values can travel. */
    static Map<String, Object> leaving(Exchange exchange, HeaderFilterStrategy filter) {
        Message message = exchange.getMessage();
        if (!message.hasHeaders()) {
            return Map.of();
        }
        Map<String, Object> leaving = new HashMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (!filter.applyFilterToCamelHeaders(name, value, exchange) && canTravel(value)) {
                leaving.put(name, value);
            }
        });
        return leaving;
    }

    /** Sets the headers that came from the other side and pass the filter. */
    static void arrive(Map<String, Object> headers, Exchange exchange, HeaderFilterStrategy filter) {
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

    private static boolean canTravel(@Nullable Object value) {
        return value != null && Bodies.isUntyped(value);
    }
}
