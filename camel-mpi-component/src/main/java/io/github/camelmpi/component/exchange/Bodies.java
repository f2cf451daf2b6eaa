package io.github.camelmpi.component.exchange;

import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.TypeConverter;
import org.apache.camel.WrappedFile;
import org.apache.camel.impl.converter.ToStringTypeConverter;
import org.apache.camel.spi.TypeConverterRegistry;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Turns message bodies into values that can travel. */
public final class Bodies {

    private static final List<Class<?>> TARGETS = List.of(byte[].class, Map.class, String.class);

    private Bodies() {}

    /** The name of the charset in which the exchange's bytes are text. */
    public static String charset(Exchange exchange) {
        String name = ExchangeHelper.getCharsetName(exchange, false);
        return name == null || name.equalsIgnoreCase(Headers.UTF_8) ? Headers.UTF_8 : name;
    }

    /** The body, converted if it must be. One that no converter takes is left for the encoder, which names its type. */
    public static @Nullable Object toPayload(@Nullable Object body, Exchange exchange) {
        if (body == null || body instanceof Number || body instanceof String || Payloads.supports(body)) {
            return body;
        }
        TypeConverter converter = exchange.getContext().getTypeConverter();
        boolean isText = body instanceof CharSequence || body instanceof Reader;
        if (isText || body instanceof WrappedFile) {
            Class<?> target = isText ? String.class : byte[].class;
            return Objects.requireNonNullElse(converter.convertTo(target, exchange, body), body);
        }
        // Only a converter that was declared for the type counts: Camel's last resort is toString.
        TypeConverterRegistry declared = exchange.getContext().getTypeConverterRegistry();
        for (Class<?> target : TARGETS) {
            TypeConverter found = declared.lookup(target, body.getClass());
            if (found != null && !(found instanceof ToStringTypeConverter)) {
                Object converted = converter.convertTo(target, exchange, body);
                if (converted != null) {
                    return converted;
                }
            }
        }
        return body;
    }
}
