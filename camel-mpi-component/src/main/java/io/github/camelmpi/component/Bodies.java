package io.github.camelmpi.component;

import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Turns message bodies into values that can travel. */
final class Bodies {

    private Bodies() {}

    static @Nullable Object input(@Nullable Object body, Exchange exchange) {
        return body;
    }

    static boolean isUntyped(Object value) {
        return value instanceof String || value instanceof Number || value instanceof Boolean;
    }
}
