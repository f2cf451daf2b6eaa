package io.github.camelmpi.rank.program;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces each {@code {name}} in a program's arguments. The program's own name is never replaced. */
final class Placeholders {

    private static final Pattern NAME = Pattern.compile("\\{([^{}]+)}");
    private static final double LARGEST_EXACT_INTEGER = 0x1p53;

    private Placeholders() {}

    /** A field of the input comes before a variable of the same name. */
    static List<String> fill(List<String> words, byte[] input, Map<String, String> variables) {
        if (words.stream().skip(1).noneMatch(word -> NAME.matcher(word).find())) {
            return words;
        }
        Map<?, ?> fields = Json.read(input) instanceof Map<?, ?> map ? map : Map.of();
        List<String> filled = new ArrayList<>(List.of(words.get(0)));
        for (String word : words.subList(1, words.size())) {
            filled.add(NAME.matcher(word).replaceAll(match -> {
                String name = match.group(1);
                return Matcher.quoteReplacement(
                        fields.containsKey(name)
                                ? text(fields.get(name))
                                : variables.getOrDefault(name, match.group()));
            }));
        }
        return filled;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Double number
                && number == Math.rint(number)
                && Math.abs(number) <= LARGEST_EXACT_INTEGER) {
            return Long.toString(number.longValue());
        }
        return value instanceof String text ? text : new String(Json.write(value), StandardCharsets.UTF_8);
    }
}
