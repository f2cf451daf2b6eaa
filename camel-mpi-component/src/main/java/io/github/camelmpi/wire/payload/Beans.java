package io.github.camelmpi.wire.payload;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.PayloadException;
import java.io.Closeable;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns records and beans into maps. */
final class Beans {

    private static final ClassValue<Boolean> IS_BEAN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !isMachinery(type) && (type.isRecord() || hasProperties(type));
        }
    };

    private Beans() {}

    static boolean isBean(Class<?> type) {
        return IS_BEAN.get(type);
    }

    static @Nullable Object untyped(Object bean) {
        try {
            return Mappers.SHARING_ARRAYS.convertValue(bean, Object.class);
        } catch (IllegalArgumentException | StackOverflowError e) {
            throw new PayloadException(
                    "a " + bean.getClass().getName() + " cannot travel to or from a rank: " + Mappers.explain(e));
        }
    }

    /** Files, streams and Camel's wrappers have getters too, but their getters are not their content. */
    private static boolean isMachinery(Class<?> type) {
        return Stream.of("java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "org.apache.camel.")
                        .anyMatch(type.getName()::startsWith)
                || Stream.of(Closeable.class, Iterator.class, Thread.class, Throwable.class)
                        .anyMatch(kind -> kind.isAssignableFrom(type));
    }

    private static boolean hasProperties(Class<?> type) {
        ObjectMapper mapper = Mappers.SHARING_ARRAYS;
        JavaType described = mapper.constructType(type);
        var description = mapper.getSerializationConfig().introspect(described);
        return JsonNode.class.isAssignableFrom(type)
                || description.findJsonValueAccessor() != null
                || description.findProperties().stream().anyMatch(property -> property.couldSerialize());
    }
}
