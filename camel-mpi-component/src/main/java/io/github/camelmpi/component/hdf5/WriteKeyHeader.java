package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.support.LRUCacheFactory;
import org.jspecify.annotations.Nullable;

/** The key of an exchange's write. */
public final class WriteKeyHeader {

    /** For the latest messages, files and keys: where in its route the message has written with that key. */
    private static final Map<List<String>, String> USED = LRUCacheFactory.newLRUCache(10_000);

    private WriteKeyHeader() {}

    /**
     * The key, or an empty string. A header outlasts its write and is copied into the parts of a split, so a message's second
     * write to the same file would pass for a repeat of its first: that is refused.
     *
     * @param destination the endpoint and the dataset
     */
    public static String of(Exchange exchange, String header, String destination, Path file) {
        if (!exchange.getMessage().getHeaders().containsKey(header)) {
            return "";
        }
        String key = text(exchange.getMessage().getHeader(header));
        if (key.isBlank()) {
            throw new InvalidInputException(
                    "the header " + header + " is empty, so a repeat could not be told from a new write");
        }
        String message =
                Objects.toString(exchange.getProperty(ExchangePropertyKey.CORRELATION_ID), exchange.getExchangeId());
        String place = destination
                + Stream.of(
                                ExchangePropertyKey.SPLIT_INDEX,
                                ExchangePropertyKey.MULTICAST_INDEX,
                                ExchangePropertyKey.LOOP_INDEX)
                        .map(exchange::getProperty)
                        .toList();
        String first = USED.putIfAbsent(List.of(message, file.toString(), key), place);
        if (first != null && !first.equals(place)) {
            throw new InvalidInputException("this message has already written to " + file + " with the key " + key
                    + "; give each of its writes to that file another " + header
                    + ", as by adding ${exchangeProperty.CamelSplitIndex} in a split");
        }
        return key;
    }

    private static String text(@Nullable Object key) {
        if (key instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return key instanceof Object[] parts ? Arrays.deepToString(parts) : Objects.toString(key, "");
    }
}
