package io.github.camelmpi.component.exchange;

import static org.apache.camel.util.StringHelper.startsWithIgnoreCase;

import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.wire.payload.Optionals;
import io.github.camelmpi.wire.payload.Payloads;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which headers go between host and rank. */
public final class HeaderPropagation {

    /** Filters out Camel's own headers, ours among them, and HTTP credentials, in both directions. */
    public static final HeaderFilterStrategy DEFAULT_FILTER = new HeaderFilterStrategy() {
        @Override
        public boolean applyFilterToCamelHeaders(String name, @Nullable Object value, Exchange exchange) {
            return startsWithIgnoreCase(name, "Camel")
                    || startsWithIgnoreCase(name, "org.apache.camel.")
                    || CREDENTIALS.contains(name.toLowerCase(Locale.ROOT));
        }

        @Override
        public boolean applyFilterToExternalHeaders(String name, @Nullable Object value, Exchange exchange) {
            return applyFilterToCamelHeaders(name, value, exchange);
        }
    };

    private static final int MAX_DEPTH = 8;
    private static final Set<String> CREDENTIALS = Set.of("authorization", "proxy-authorization", "cookie");

    /** Frameworks hand a route their own objects as headers, which nobody expects on a rank. */
    private static final List<String> FRAMEWORKS = List.of("org.apache.camel.", "org.quartz.", "jakarta.", "javax.");

    private static final Logger LOG = LoggerFactory.getLogger(HeaderPropagation.class);
    private static final int MAX_WARNINGS = 100;
    private static final Set<String> WARNED_OF = ConcurrentHashMap.newKeySet();

    private HeaderPropagation() {}

    /** The message's headers that pass the filter and hold plain data. Any other is warned of, once. */
    public static Map<String, Object> outgoing(Exchange exchange, HeaderFilterStrategy filter) {
        Message message = exchange.getMessage();
        if (!message.hasHeaders()) {
            return Map.of();
        }
        Map<String, Object> outgoing = new HashMap<>();
        message.getHeaders().forEach((name, value) -> {
            if (value == null || filter.applyFilterToCamelHeaders(name, value, exchange)) {
                return;
            }
            if (isPlainData(value, 0)) {
                outgoing.put(name, value);
            } else {
                warnOnce(name, value.getClass().getName());
            }
        });
        return outgoing;
    }

    private static void warnOnce(String name, String type) {
        if (!WARNED_OF.contains(name)
                && WARNED_OF.size() < MAX_WARNINGS
                && FRAMEWORKS.stream().noneMatch(type::startsWith)
                && WARNED_OF.add(name)) {
            LOG.warn(
                    "the header {} does not travel between host and rank, since its {} is not plain data;"
                            + " make it a map, put it in the body, or remove it",
                    ControlCharacters.escape(name),
                    type);
        }
    }

    /** Sets the headers that came from the other side and pass the filter. */
    public static void setIncoming(Map<String, Object> headers, Exchange exchange, HeaderFilterStrategy filter) {
        headers.forEach((name, value) -> {
            if (!filter.applyFilterToExternalHeaders(name, value, exchange)) {
                exchange.getMessage().setHeader(name, value);
            }
        });
    }

    /** Beans stay behind: a header is too often a handle, such as a request or a session, whose getters are no data. */
    private static boolean isPlainData(@Nullable Object header, int depth) {
        Object value = Optionals.unwrap(header);
        if (value == null || value instanceof String || Payloads.isSingle(value)) {
            return true;
        }
        if (depth == MAX_DEPTH) {
            return false;
        }
        if (value instanceof List || value instanceof Set) {
            return ((Collection<?>) value).stream().allMatch(element -> isPlainData(element, depth + 1));
        }
        if (value instanceof Object[] elements) {
            return isPlainData(Arrays.asList(elements), depth);
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .allMatch(entry ->
                            isPlainData(entry.getKey(), depth + 1) && isPlainData(entry.getValue(), depth + 1));
        }
        return value.getClass().isArray();
    }
}
