package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.MpiComponentConfigurer;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldConfigurationConfigurer;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.TypeConverter;
import org.apache.camel.impl.engine.SimpleCamelContext;
import org.apache.camel.support.SimpleTypeConverter;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * The options of one command, sorted into the world's and the rest. The world's are set at once, by their generated
 * configurer, so that the ranks can launch while Camel starts.
 */
public final class Settings {

    public static final String PREFIX = "camel.component.mpi.";

    /** {@code name}, {@code name[entry]} or {@code name.entry}. */
    private static final Pattern KEY = Pattern.compile("([\\w-]+)(?:\\[(.+)]|\\.(.+))?");

    private static final WorldConfigurationConfigurer WORLD_OPTIONS = new WorldConfigurationConfigurer();

    private final WorldConfiguration world = new WorldConfiguration();
    private final Map<String, String> others = new LinkedHashMap<>();
    private boolean launchEarly = true;

    public WorldConfiguration world() {
        return world;
    }

    /** What is no option of the world, by its key as written. */
    public Map<String, String> others() {
        return others;
    }

    /** A component on the world that these settings made. */
    public MpiComponent component(World launched) {
        MpiComponent component = new MpiComponent(launched);
        component.setConfiguration(world);
        return component;
    }

    /** Puts options for the ranks' JVMs before the user's, which therefore win. */
    public void addRankJvmDefaults(String... options) {
        String given = world.getJvmOptions();
        world.setJvmOptions(CommandLines.quote(List.of(options)) + (given == null ? "" : " " + given));
    }

    /** Starts no rank until there is work for one. */
    public Settings launchOnFirstUse() {
        launchEarly = false;
        return this;
    }

    public boolean launchesEarly() {
        return launchEarly
                && others.entrySet().stream()
                        .noneMatch(other -> plain(withoutPrefix(other.getKey())).equals("lazylaunch")
                                && Boolean.parseBoolean(other.getValue()));
    }

    /** Sets an option; {@code origin} starts the message if the value is wrong. */
    void set(String key, String value, String origin) {
        Matcher parts = KEY.matcher(withoutPrefix(key));
        String name = parts.matches() ? plain(parts.group(1)) : "";
        Class<?> type = WORLD_OPTIONS.getOptionType(name, false);
        String entry = type == null ? null : parts.group(parts.group(2) != null ? 2 : 3);
        if (type == null || (entry != null && type != Map.class)) {
            others.put(key, value);
            return;
        }
        try {
            Object converted = entry == null ? convert(value, type) : withEntry(name, entry, value);
            WORLD_OPTIONS.configure(PassThroughContext.INSTANCE, world, name, converted, false);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(origin + key + ": " + e.getMessage(), e);
        }
    }

    private Map<Object, Object> withEntry(String option, String entry, String value) {
        Map<Object, Object> entries =
                new LinkedHashMap<>((Map<?, ?>) WORLD_OPTIONS.getOptionValue(world, option, false));
        entries.put(entry, value);
        return entries;
    }

    public static String withoutPrefix(String key) {
        return key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
    }

    /** Whether a key is an option of the component itself rather than of its world, such as {@code lazyLaunch}. */
    public static boolean isComponentOption(String key) {
        return new MpiComponentConfigurer().getOptionType(plain(withoutPrefix(key)), false) != null;
    }

    public static InvalidInputException unknownOption(String key) {
        String name = withoutPrefix(key).split("[\\[.]", -1)[0];
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        String hint = WORLD_OPTIONS.getAllOptions(WorldConfiguration.class).keySet().stream()
                .map(StringUtils::uncapitalize)
                .filter(known -> distance.apply(plain(known), plain(name)) <= 1 + known.length() / 4)
                .min(Comparator.comparing(known -> distance.apply(plain(known), plain(name))))
                .map(known -> "; did you mean " + known + "?")
                .orElse("");
        return new InvalidInputException("the mpi component has no option \"" + key + "\"" + hint);
    }

    private static String plain(String name) {
        return name.replace("-", "").toLowerCase(Locale.ROOT);
    }

    /** Stricter than Camel, which reads {@code 1e3} as 0 and a bare time as milliseconds. */
    private static Object convert(String value, Class<?> type) {
        if (type == String.class) {
            return value;
        } else if (type == Duration.class) {
            return Durations.parse(value);
        } else if (type == boolean.class || type == Boolean.class) {
            return choose(value, List.of(true, false));
        } else if (type.isEnum()) {
            return choose(value, List.of(type.getEnumConstants()));
        } else if (type == Map.class) {
            throw new InvalidInputException("this option has entries; write it as option[name]=value");
        }
        try {
            if (type == long.class || type == Long.class) {
                return Long.valueOf(value.strip());
            }
            return Integer.valueOf(value.strip());
        } catch (NumberFormatException e) {
            throw new InvalidInputException("\"" + value + "\" is not a whole number in range", e);
        }
    }

    private static Object choose(String value, List<?> choices) {
        for (Object choice : choices) {
            if (choice.toString().equalsIgnoreCase(value.strip())) {
                return choice;
            }
        }
        throw new InvalidInputException(
                "\"" + value + "\" is not one of " + choices.toString().toLowerCase(Locale.ROOT));
    }

    /** A configurer asks a context to convert each value. This one is never started, and returns values as they are. */
    private static final class PassThroughContext extends SimpleCamelContext {
        static final CamelContext INSTANCE = new PassThroughContext();

        PassThroughContext() {
            super(false);
        }

        @Override
        public TypeConverter getTypeConverter() {
            return new SimpleTypeConverter(false, (type, exchange, value) -> value);
        }
    }
}
