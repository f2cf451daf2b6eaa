package io.github.camelmpi.support;

import io.github.camelmpi.api.InvalidInputException;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.GeneratedPropertyConfigurer;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times and whole numbers among a component's or an endpoint's options before Camel's converter does, which
 * takes {@code 1H} for no time at all, {@code 1m30} for a minute, and the count {@code 1e3} for 0.
 */
public final class StrictConfigurer implements GeneratedPropertyConfigurer, PropertyConfigurerGetter {

    private static final Set<Class<?>> WHOLE_TYPES = Set.of(int.class, Integer.class, long.class, Long.class);
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");

    private final PropertyConfigurer generated;
    private final PropertyConfigurerGetter options;

    private StrictConfigurer(PropertyConfigurer generated, PropertyConfigurerGetter options) {
        this.generated = generated;
        this.options = options;
    }

    /** Wraps a generated configurer. A component has none until it is built. */
    public static @Nullable PropertyConfigurer around(@Nullable PropertyConfigurer generated) {
        return generated instanceof PropertyConfigurerGetter options
                ? new StrictConfigurer(generated, options)
                : generated;
    }

    @Override
    public boolean configure(CamelContext context, Object target, String name, Object value, boolean ignoreCase) {
        Class<?> type = options.getOptionType(name, ignoreCase);
        Object read =
                type != null && value instanceof String text && !text.startsWith("#") ? read(name, type, text) : value;
        return generated.configure(context, target, name, read, ignoreCase);
    }

    private static Object read(String name, Class<?> type, String text) {
        if (type != Duration.class && !WHOLE_TYPES.contains(type)) {
            return text;
        }
        // As a time, a bare number is milliseconds, as everywhere in Camel.
        if (WHOLE_NUMBER.matcher(text.strip()).matches()) {
            return text.strip();
        }
        if (type != Duration.class) {
            throw new InvalidInputException(name + " is \"" + text + "\", expected a whole number in digits");
        }
        try {
            return Durations.parse(text);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(name + ": " + e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Class<?> getOptionType(String name, boolean ignoreCase) {
        return options.getOptionType(name, ignoreCase);
    }

    @Override
    public @Nullable Object getOptionValue(Object target, String name, boolean ignoreCase) {
        return options.getOptionValue(target, name, ignoreCase);
    }

    @Override
    public String @Nullable [] getAutowiredNames() {
        return options.getAutowiredNames();
    }

    @Override
    public @Nullable Object getCollectionValueType(Object target, String name, boolean ignoreCase) {
        return options.getCollectionValueType(target, name, ignoreCase);
    }
}
