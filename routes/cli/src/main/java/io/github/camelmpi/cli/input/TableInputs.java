package io.github.camelmpi.cli.input;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.weights.input.text.InputFile;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.input.text.RecordCursor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a CSV or TSV file as {@code map}'s inputs, with a field of text for each column that has a name. */
public final class TableInputs {

    /** The first that the header has is the delimiter: names hold commas far more often than tabs. */
    private static final String DELIMITERS = "\t;,|";

    private static final int HEAD_BYTES = 1 << 16;
    private static final Pattern DECLARED_DELIMITER = Pattern.compile("\"?sep=(.)\"?[,;\t]*");
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]*\\d([eE][-+]?\\d+)?");

    private final Path file;
    private final char delimiter;
    private final boolean declared;
    private final List<String> header;
    private int rows;

    /** Reads the whole file once, so that a fault in it is refused before anything runs. */
    public TableInputs(Path file) {
        this.file = file;
        String first = firstLine(file);
        Matcher declaration = DECLARED_DELIMITER.matcher(first);
        declared = declaration.matches();
        delimiter = declared ? declaration.group(1).charAt(0) : delimiterOf(file, first);
        try (RecordCursor records = atHeader()) {
            header =
                    IntStream.range(0, records.fields()).mapToObj(records::text).toList();
            checkHeader(records.line());
            for (; nextFilled(records); rows++) {
                fields(records);
            }
        }
    }

    /** Whether a file is a table: by its name, or by tabs in a first line that is no JSON, as in a spreadsheet's .txt. */
    public static boolean isTable(Path file) {
        if (String.valueOf(file.getFileName()).matches("(?i).*\\.(csv|tsv|tab)")) {
            return true;
        }
        String first = Files.isRegularFile(file) ? firstLine(file).strip() : "";
        return first.contains("\t") && !first.matches("(?s)[{\\[].*") && !isJson(first);
    }

    public int rows() {
        return rows;
    }

    public List<String> columns() {
        return header.stream().filter(name -> !name.isEmpty()).toList();
    }

    /** It reads a row no sooner than it is asked for. */
    public Stream<Input> stream() {
        RecordCursor records = atHeader();
        return Stream.generate(() -> next(records))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    private Optional<Input> next(RecordCursor records) {
        if (nextFilled(records)) {
            return Optional.of(Input.of(records.line(), fields(records)));
        }
        records.close();
        return Optional.empty();
    }

    private RecordCursor atHeader() {
        RecordCursor records = new RecordCursor(file, delimiter, true, RecordCursor.Position.START);
        if ((declared && !nextFilled(records)) || !nextFilled(records)) {
            records.close();
            throw new InvalidInputException(file + " is empty, expected a line that names the columns");
        }
        return records;
    }

    private void checkHeader(long line) {
        Set<String> seen = new HashSet<>();
        for (String name : columns()) {
            if (!seen.add(name)) {
                throw InputMessages.error(
                        file, line, "two columns are called " + InputMessages.quote(name) + "; rename one");
            }
        }
        if (columns().stream().allMatch(NUMBER.asMatchPredicate())) {
            throw InputMessages.error(
                    file,
                    line,
                    "it holds only numbers, expected the names of the columns; add a header, or use --lines");
        }
    }

    private Map<String, String> fields(RecordCursor records) {
        int count = records.fields();
        while (count > header.size() && records.isEmpty(count - 1)) {
            count--;
        }
        // A value that is missing may be any of them, and would shift the others.
        if (count > header.size() || header.stream().skip(count).anyMatch(name -> !name.isEmpty())) {
            String advice = count > header.size()
                    ? "; quote a value that holds the delimiter, and put nothing above the header"
                    : "";
            throw InputMessages.error(
                    file,
                    records.line(),
                    counted(count, "value") + " under a header of " + counted(header.size(), "column") + advice);
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (int column = 0; column < count; column++) {
            if (!header.get(column).isEmpty()) {
                fields.put(header.get(column), records.asWritten(column));
            } else if (column > 0 && !records.isEmpty(column)) {
                // Only the first goes without: pandas and R put their row names there.
                throw InputMessages.error(
                        file,
                        records.line(),
                        "column " + (column + 1)
                                + " has a value but no name; name it in the first line, and put nothing above that");
            }
        }
        return fields;
    }

    private static boolean nextFilled(RecordCursor records) {
        while (records.next()) {
            if (!IntStream.range(0, records.fields()).allMatch(records::isEmpty)) {
                return true;
            }
        }
        return false;
    }

    private static String firstLine(Path file) {
        return InputFile.head(file, HEAD_BYTES)
                .lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("");
    }

    /**
     * A first line without one is a title, or the name of the only column. Taking that of a later line has a title refused,
     * while one column may still hold decimal commas.
     */
    private static char delimiterOf(Path file, String header) {
        Stream<String> later = String.valueOf(file.getFileName()).matches("(?i).*\\.csv")
                ? InputFile.head(file, HEAD_BYTES)
                        .lines()
                        .map(String::strip)
                        .filter(NUMBER.asMatchPredicate().negate())
                : Stream.empty();
        return (char) Stream.concat(Stream.of(header.strip()), later)
                .map(line -> line.replaceAll("\"[^\"]*\"", ""))
                .flatMapToInt(unquoted -> DELIMITERS.chars().filter(c -> unquoted.indexOf(c) >= 0))
                .findFirst()
                .orElse('\t');
    }

    private static boolean isJson(String line) {
        try {
            JsonReader.compact(line.getBytes(StandardCharsets.UTF_8));
            return true;
        } catch (JsonReader.Malformed e) {
            return false;
        }
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
