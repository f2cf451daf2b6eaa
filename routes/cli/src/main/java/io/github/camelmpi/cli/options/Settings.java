package io.github.camelmpi.cli.options;
import io.github.camelmpi.cli.terminal.ErrorMessages;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * The options of one command, sorted into the world's and the rest. The world's are bound here rather than by Camel,
 * so that the ranks can launch while Camel starts.
 */
public final class Settings {

    public static final String PREFIX = "camel.component.mpi.";

    /** {@code name}, {@code name[entry]} or {@code name.entry}. */
    private static final Pattern KEY = Pattern.compile("([\\w-]+)(?:\\[(.+)]|\\.(.+))?");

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
        Optional<Method> setter = parts.matches() ? accessor("set", parts.group(1)) : Optional.empty();
        String entry = setter.isEmpty() ? null : parts.group(2) != null ? parts.group(2) : parts.group(3);
        if (setter.isEmpty() || (entry != null && setter.get().getParameterTypes()[0] != Map.class)) {
            others.put(key, value);
            return;
        }
        try {
            if (entry == null) {
                setter.get().invoke(world, convert(value, setter.get().getParameterTypes()[0]));
            } else {
                Map<Object, Object> entries = new LinkedHashMap<>((Map<?, ?>)
                        accessor("get", parts.group(1)).orElseThrow().invoke(world));
                entries.put(entry, value);
                setter.get().invoke(world, entries);
            }
        } catch (InvalidInputException | InvocationTargetException e) {
            throw new InvalidInputException(origin + key + ": " + ErrorMessages.describe(e), e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String withoutPrefix(String key) {
        return key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
    }

    /** Whether a key is an option of the component itself rather than of its world, such as {@code lazyLaunch}. */
    public static boolean isComponentOption(String key) {
        return Arrays.stream(MpiComponent.class.getMethods())
                .anyMatch(method -> plain(method.getName()).equals("set" + plain(withoutPrefix(key))));
    }

    public static InvalidInputException unknownOption(String key) {
        String name = withoutPrefix(key).split("[\\[.]", -1)[0];
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        String hint = accessors("set")
                .map(setter -> Character.toLowerCase(setter.getName().charAt(3))
                        + setter.getName().substring(4))
                .filter(known -> distance.apply(plain(known), plain(name)) <= 1 + known.length() / 4)
                .min(Comparator.comparing(known -> distance.apply(plain(known), plain(name))))
                .map(known -> "; did you mean " + known + "?")
                .orElse("");
        return new InvalidInputException("the mpi component has no option \"" + key + "\"" + hint);
    }

    private static Optional<Method> accessor(String verb, String option) {
        return accessors(verb)
                .filter(method -> plain(method.getName()).equals(verb + plain(option)))
                .findFirst();
    }

    private static Stream<Method> accessors(String verb) {
        return Arrays.stream(WorldConfiguration.class.getMethods())
                .filter(method -> method.getName().startsWith(verb));
    }

    private static String plain(String name) {
        return name.replace("-", "").toLowerCase(Locale.ROOT);
    }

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
        } else if (type == List.class) {
            return List.of(value.split(","));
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
}
