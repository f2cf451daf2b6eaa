package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits an option's value into words, with quotes honoured. */
final class Words {

    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']++|" + QUOTED.pattern() + ")++");

    private Words() {}

    static List<String> split(String option, @Nullable String value) {
        if (value == null) {
            return List.of();
        }
        if (!WORD.matcher(value).replaceAll("").isBlank()) {
            throw new InvalidInputException(option + " has a quote that is never closed: " + value);
        }
        return WORD.matcher(value)
                .results()
                .map(word -> QUOTED.matcher(word.group())
                        .replaceAll(quoted -> Matcher.quoteReplacement(quoted.group(quoted.group(1) != null ? 1 : 2))))
                .toList();
    }
}
