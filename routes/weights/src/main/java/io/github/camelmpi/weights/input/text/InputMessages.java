package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Collectors;

/** Words the readers' errors and warnings, which stay short however much there is to show. */
public final class InputMessages {

    private static final int SHOWN = 10;

    /** An error that already names its file and line. */
    public static final class LineException extends InvalidInputException {
        private LineException(String message) {
            super(message);
        }
    }

    private InputMessages() {}

    public static InvalidInputException error(Path file, long line, String problem) {
        return new LineException(file + " line " + line + ": " + problem);
    }

    /** A user's text for a message: in quotes, short, and on one line. */
    public static String quote(String text) {
        String shown = text.length() > 60 ? text.substring(0, 57) + "..." : text;
        return "\"" + shown.replaceAll("\\p{Cc}", "?") + "\"";
    }

    /** Such as {@code x is "12 mm", expected a number}. */
    public static String unexpected(String name, String text, String expected) {
        return name + " is " + (text.isEmpty() ? "empty" : quote(text)) + ", expected " + expected;
    }

    /** @param kind column or key */
    public static String ignored(Object source, String kind, Collection<String> ignored, Collection<String> known) {
        return source + ": ignoring the " + kind + (ignored.size() == 1 ? " " : "s ") + list(ignored)
                + "; the known ones are " + String.join(", ", known);
    }

    public static String list(Collection<String> items) {
        return items.stream().limit(SHOWN).collect(Collectors.joining(", "))
                + (items.size() > SHOWN ? " and " + (items.size() - SHOWN) + " more" : "");
    }
}
