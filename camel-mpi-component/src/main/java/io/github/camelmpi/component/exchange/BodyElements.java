package io.github.camelmpi.component.exchange;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.wire.payload.Binding;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The elements of a body, taken lazily, as values that can travel. Closing it closes a body that can be closed. */
public final class BodyElements implements Iterator<@Nullable Object>, AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(BodyElements.class);

    private final Exchange exchange;
    private final @Nullable Object body;
    private final Iterator<?> source;

    /** How JSON text is read. */
    public enum JsonMode {
        /** Decimals become doubles. */
        DOUBLES,
        /** Decimals keep their digits. */
        EXACT,
        /** Decimals keep their digits, and an object with a repeated key is refused. */
        LOSSLESS
    }

    /** The elements of the exchange's body, or of a part of it. */
    public BodyElements(@Nullable Object body, Exchange exchange, JsonMode mode) {
        this.exchange = exchange;
        this.body = body;
        this.source = iterator(body, exchange, mode);
    }

    /** The remaining elements as they are, for a caller that does not send them. */
    public Iterator<?> unconverted() {
        return source;
    }

    /** How many there are, or 0 if only taking them tells. */
    public long knownSize() {
        if (body instanceof Collection<?> all) {
            return all.size();
        }
        return body != null && body.getClass().isArray() && !(body instanceof byte[]) ? Array.getLength(body) : 0;
    }

    @Override
    public boolean hasNext() {
        return source.hasNext();
    }

    @Override
    public @Nullable Object next() {
        return Bodies.toPayload(source.next(), exchange);
    }

    @Override
    public void close() {
        boolean lazy = body instanceof BaseStream || body instanceof Iterator || body instanceof Iterable;
        if (lazy && body instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                LOG.warn("could not close the elements of exchange {}", exchange.getExchangeId(), e);
            }
        }
    }

    private static Iterator<?> iterator(@Nullable Object body, Exchange exchange, JsonMode mode) {
        if (body instanceof Iterator<?> iterator) {
            return iterator;
        }
        if (body instanceof Iterable<?> iterable && !(body instanceof Path)) {
            return iterable.iterator();
        }
        if (body instanceof BaseStream<?, ?> stream) {
            return stream.iterator();
        }
        if (body != null && body.getClass().isArray() && !(body instanceof byte[])) {
            return ofArray(body);
        }
        return ofJson(body, exchange, mode);
    }

    private static Iterator<?> ofArray(Object array) {
        if (array instanceof Object[] objects) {
            return Arrays.asList(objects).iterator();
        }
        if (array instanceof int[] ints) {
            return Arrays.stream(ints).iterator();
        }
        if (array instanceof long[] longs) {
            return Arrays.stream(longs).iterator();
        }
        if (array instanceof double[] doubles) {
            return Arrays.stream(doubles).iterator();
        }
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(index -> Array.get(array, index))
                .iterator();
    }

    private static Iterator<?> ofJson(@Nullable Object body, Exchange exchange, JsonMode mode) {
        String wrong =
                "the body is " + (body == null ? "null" : "a " + body.getClass().getName())
                        + ", expected a list, an array, an iterator, a stream or the text of a JSON array";
        Object payload = Bodies.toPayload(body, exchange);
        try {
            Object text = payload instanceof byte[] bytes ? Binding.text(bytes, Bodies.charset(exchange)) : payload;
            if (text instanceof String json) {
                Object[] elements = mode == JsonMode.DOUBLES
                        ? Binding.bind(json, Object[].class)
                        : Binding.exactElements(json, mode == JsonMode.LOSSLESS);
                if (elements != null) {
                    return Arrays.asList(elements).iterator();
                }
            }
        } catch (PayloadException e) {
            throw new InvalidInputException(wrong + ": " + e.getMessage());
        }
        throw new InvalidInputException(wrong);
    }
}
