package io.github.camelmpi.support;

import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text from a program or a file safe to show on a terminal and to put in a table. */
public final class ControlCharacters {

    private static final Pattern HARMFUL = Pattern.compile("(?!\t|\r?\n)\\p{Cc}");

    private ControlCharacters() {}

    /** Spells out each control character, as in {@code \x1b}. Line breaks and tabs stay, and so does escaped text. */
    public static String escape(String text) {
        return HARMFUL.matcher(text)
                .replaceAll(match -> String.format(
                        Locale.ROOT, "\\\\x%02x", (int) match.group().charAt(0)));
    }
}
