package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** The key of an exchange's write. */
public final class WriteKeyHeader {

    /** The exchange property that tells which endpoint has used which key on which file. */
    private static final String USED = "CamelMpiWriteKeysUsed";

    private WriteKeyHeader() {}

    /**
     * The key, or an empty string. A header outlasts its write, so a route's second write to the same file would pass
     * for a repeat of its first: that is refused.
     */
    public static String of(Exchange exchange, String header, Endpoint endpoint, Path file) {
        if (!exchange.getMessage().getHeaders().containsKey(header)) {
            return "";
        }
        String key = text(exchange.getMessage().getHeader(header));
        if (key.isBlank()) {
            throw new InvalidInputException(
                    "the header " + header + " is empty, so a repeat could not be told from a new write");
        }
        Map<Object, Object> used =
                new HashMap<>(exchange.getProperty(USED) instanceof Map<?, ?> earlier ? earlier : Map.of());
        Object user = used.putIfAbsent(List.of(file.toString(), key), endpoint.getEndpointUri());
        if (user != null && !user.equals(endpoint.getEndpointUri())) {
            throw new InvalidInputException("this exchange has already written to " + file + " with the key " + key
                    + "; give its next write to that file another " + header + ", or remove the header");
        }
        exchange.setProperty(USED, used);
        return key;
    }

    private static String text(@Nullable Object key) {
        if (key instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return key instanceof Object[] parts ? Arrays.deepToString(parts) : Objects.toString(key, "");
    }
}
