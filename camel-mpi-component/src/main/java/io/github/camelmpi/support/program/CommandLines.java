package io.github.camelmpi.support.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.json.JsonWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Programs' command lines and their words. Quoting is the POSIX shell's; nothing is expanded. */
public final class CommandLines {

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final Pattern FLAG = Pattern.compile("--?\\p{L}[^={}\\s]*");

    /** An argument that is a flag itself. */
    private static final Pattern SELF_NAMING = Pattern.compile("--?\\p{L}");

    private static final JsonWriter ARGUMENTS = new JsonWriter(Object::toString);
    private static final String ESCAPED_IN_DOUBLE_QUOTES = "\"\\$`";

    private CommandLines() {}

    /**
     * The words of a command line, with single quotes, double quotes and backslashes honoured.
     *
     * @throws InvalidInputException if there is no word, or a quote is left open
     */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            if (isSeparator(line.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(line, at, word);
                words.add(word.toString());
            }
        }
        if (words.isEmpty() || words.get(0).isEmpty()) {
            throw new InvalidInputException("the command line names no program");
        }
        return List.copyOf(words);
    }

    /** A command line that {@link #split}, or a shell, turns back into these words. */
    public static String quote(List<String> words) {
        return words.stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /**
     * The words with each {@code {name}} in an argument replaced by that name's value, as {@link JsonWriter#argument}
     * writes it. The program's own name stays as it is, and so does a name whose value is null.
     */
    public static List<String> fill(List<String> words, Function<String, @Nullable Object> values) {
        List<String> filled = new ArrayList<>(words.subList(0, 1));
        for (String word : words.subList(1, words.size())) {
            filled.add(PLACEHOLDER.matcher(word).replaceAll(match -> {
                Object value = values.apply(match.group(1));
                return Matcher.quoteReplacement(value == null ? match.group() : ARGUMENTS.argument(value));
            }));
        }
        return filled;
    }

    /**
     * The words without the arguments that have one of these names. A flag goes too if such an argument is its value, as
     * in <code>--degree {degree}</code>.
     */
    public static List<String> without(List<String> words, Collection<?> names) {
        if (names.isEmpty()) {
            return words;
        }
        List<String> kept = new ArrayList<>(words.subList(0, 1));
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (PLACEHOLDER.matcher(word).results().noneMatch(match -> names.contains(match.group(1)))) {
                kept.add(word);
            } else if (i > 1
                    && FLAG.matcher(words.get(i - 1)).matches()
                    && !SELF_NAMING.matcher(word).lookingAt()) {
                kept.remove(kept.size() - 1);
            }
        }
        return kept;
    }

    /**
     * The file that a command line's first word runs in a working directory, by this process's {@code PATH}.
     *
     * @throws InvalidInputException if there is none, or it cannot be run
     */
    public static Path findProgram(String program, Path directory) {
        return findProgram(program, directory, Map.of());
    }

    /** The same, with these variables laid over this process's own. */
    public static Path findProgram(String program, Path directory, Map<String, String> variables) {
        Path local = directory.resolve(program);
        if (program.contains("/")) {
            if (!Files.isRegularFile(local)) {
                throw new InvalidInputException("cannot run " + program + ": there is no file " + local.normalize());
            }
            if (!Files.isExecutable(local)) {
                throw new InvalidInputException(
                        "cannot run " + program + ": it is not executable; use chmod +x, or name its interpreter");
            }
            return local;
        }
        String path = variables.getOrDefault("PATH", System.getenv().getOrDefault("PATH", "/bin:/usr/bin"));
        for (String folder : path.split(":", -1)) {
            Path file = directory.resolve(folder).resolve(program);
            if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                return file;
            }
        }
        String hint = "";
        if (Files.isRegularFile(local)) {
            hint = "; for the file in the working directory, write ./" + program;
        } else if (program.contains(" ")) {
            hint = "; there is no shell, so give the program and each argument as separate words";
        }
        throw new InvalidInputException("cannot run " + program + ": it is not on PATH" + hint);
    }

    /** Checks an entry of the option {@code environment}. */
    public static void checkVariable(String name, @Nullable String value) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new InvalidInputException("environment: \"" + name + "\" is not a variable's name");
        }
        if (value == null || value.indexOf(0) >= 0) {
            throw new InvalidInputException("environment: " + name + " has no value that a variable can hold");
        }
    }

    /** Returns the position after the word. */
    private static int readWord(String line, int start, StringBuilder word) {
        char quote = 0;
        int at = start;
        while (at < line.length() && (quote != 0 || !isSeparator(line.charAt(at)))) {
            char c = line.charAt(at++);
            if (c == '\\' && at < line.length() && escapes(quote, line.charAt(at))) {
                word.append(line.charAt(at++));
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else {
                word.append(c);
            }
        }
        if (quote != 0) {
            throw new InvalidInputException("the command line has no closing " + quote + ": " + line);
        }
        return at;
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && ESCAPED_IN_DOUBLE_QUOTES.indexOf(next) >= 0);
    }

    private static boolean isSeparator(char c) {
        return c == ' ' || c == '\t' || c == '\n' || c == '\r';
    }
}
