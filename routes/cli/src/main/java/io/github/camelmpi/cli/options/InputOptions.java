package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.input.Input;
import io.github.camelmpi.cli.input.LineInputs;
import io.github.camelmpi.cli.input.TableInputs;
import io.github.camelmpi.cli.input.TextFile;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.UnknownPlaceholders;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code map}'s inputs come from, and what their form means for its program. */
public final class InputOptions {

    private static final String LINE = "{" + LineInputs.FIELD + "}";

    /** What a program must leave as its result. */
    public enum Result {
        JSON,
        TEXT
    }

    @Option(
            names = "--input",
            paramLabel = "FILE",
            description = "Lines of JSON, or a table as CSV or TSV. Default: lines of JSON on standard input.")
    private @Nullable Path input;

    @Option(names = "--lines", description = "Takes each line as plain text, which {} in an ARG becomes.")
    private boolean lines;

    @Option(
            names = "--result",
            paramLabel = "RULE",
            description =
                    "json: a run fails unless its result is JSON. text: the exit status alone decides, and the result is JSON, else text, else null. Default: json for lines of JSON, else text.")
    private @Nullable Result result;

    private int rows;

    /** Opens the inputs, and fits the program's arguments and result to them. */
    public Stream<Input> open(ProgramOptions program, WorldConfiguration world) throws IOException {
        Path file = input == null || input.toString().equals("-") ? null : input;
        TableInputs table = !lines && file != null && TableInputs.isTable(file) ? new TableInputs(file) : null;
        if (result == Result.TEXT && program.isPersistent()) {
            throw new InvalidInputException(
                    "--result text does not go with a persistent program, which answers with a line of JSON");
        }
        world.setTextResult(result != null ? result == Result.TEXT : lines || table != null || world.isTextResult());
        if (!program.isPersistent() && !program.words().isEmpty()) {
            if (table != null) {
                requireColumns(program.words(), table.columns());
            } else if (lines) {
                program.setWords(withLine(program.words()));
            }
        }
        if (table != null) {
            rows = table.rows();
            return table.stream();
        }
        // The stream is left open: closing it would wait for a read that may never return.
        InputStream in = file == null ? standardInput() : TextFile.open(file);
        return new LineInputs(file == null ? "standard input" : file.toString(), in, !lines, LineInputs.MAX_LENGTH)
                .stream();
    }

    /** How many inputs were opened, or 0 for a pipe, where only reading them tells. */
    public int count() throws IOException {
        if (rows > 0
                || input == null
                || !Files.isRegularFile(input)
                || input.startsWith("/dev")
                || (!lines && TableInputs.isTable(input))) {
            return rows;
        }
        try (InputStream in = TextFile.open(input)) {
            return (int) new LineInputs(input.toString(), in, true, LineInputs.MAX_LENGTH)
                    .stream().count();
        }
    }

    private static InputStream standardInput() throws IOException {
        if (TextFile.isClosedStandardInput(Path.of("/proc/self/fd/0"))) {
            throw new InvalidInputException("standard input is closed; pipe the lines of JSON in, or use --input FILE");
        }
        return System.in;
    }

    /** As with xargs, the line is the last argument unless the command places it. */
    private static List<String> withLine(List<String> words) {
        List<String> placed = new ArrayList<>(words.subList(0, 1));
        for (String word : words.subList(1, words.size())) {
            if (word.matches("(?s).*(?<!\\$)\\{(\\.|/|//|/\\.|#|%)}.*")) {
                throw new InvalidInputException("only {} is replaced in " + word
                        + "; cut a name in a script, as in sh -c 'echo \"${1%.*}\"' sh {}");
            }
            placed.add(word.replace("{}", LINE));
        }
        if (!placeholders(placed).contains(LineInputs.FIELD)) {
            placed.add(LINE);
        }
        requireColumns(placed, List.of(LineInputs.FIELD));
        return placed;
    }

    private static void requireColumns(List<String> words, List<String> columns) {
        UnknownPlaceholders.nearMisses(words, columns).forEach((text, column) -> {
            throw new InvalidInputException(text + " names no column; did you mean {" + column + "}?");
        });
        List<String> unknown = UnknownPlaceholders.in(words, columns);
        if (!unknown.isEmpty() && columns.stream().noneMatch(placeholders(words)::contains)) {
            throw new InvalidInputException("{" + unknown.get(0) + "} names no column; the columns are "
                    + InputMessages.list(
                            columns.stream().map(InputMessages::quote).toList()));
        }
    }

    private static Set<String> placeholders(List<String> words) {
        Set<String> names = new HashSet<>();
        CommandLines.fill(words, names::add);
        return names;
    }
}
