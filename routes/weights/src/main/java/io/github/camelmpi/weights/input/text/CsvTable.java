package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A cursor over the rows of a CSV file, by named column. Its errors name the file, the line and the column. */
public final class CsvTable implements AutoCloseable {

    /** The index of a column that the file does not have. Its cells are empty. */
    public static final int ABSENT = Integer.MAX_VALUE;

    private static final Pattern WHOLE = Pattern.compile("\\+?\\d+([.,]0{0,2})?");

    private final Path file;
    private final CsvHeader header;
    private final DecimalParser numbers;
    private final int[] unitColumns;
    private final int[] unnamedColumns;
    private final BitSet unnamedWithValues = new BitSet();
    private final BitSet used = new BitSet();
    private final Set<String> known = new LinkedHashSet<>();
    private RecordCursor records;
    private boolean fromTop = true;

    public CsvTable(Path file, String... required) {
        this.file = file;
        this.header = CsvHeader.find(file, List.of(required));
        this.numbers = new DecimalParser(file, header.delimiter() == ';');
        this.unitColumns = columnsWhere(LengthUnits::isUnitColumn);
        this.unnamedColumns = columnsWhere(String::isEmpty);
        this.records = new RecordCursor(file, header.delimiter(), true, header.body());
    }

    private int[] columnsWhere(Predicate<String> name) {
        return IntStream.range(0, names().size())
                .filter(column -> name.test(names().get(column)))
                .toArray();
    }

    /** Continues at a row that an earlier pass noted. */
    public void seek(RecordCursor.Position position) {
        records.close();
        records = new RecordCursor(file, header.delimiter(), true, position);
        fromTop = false;
    }

    /** What reads this file's numbers, and remembers their decimal mark. */
    public DecimalParser numbers() {
        return numbers;
    }

    public List<String> names() {
        return header.names();
    }

    /** The column of this name, which from then on counts as read. */
    public int column(String name) {
        int index = names().indexOf(name);
        if (index != names().lastIndexOf(name)) {
            throw headerError("two columns are called " + name + "; remove or rename one");
        }
        known.add(name);
        return index < 0 ? ABSENT : use(index);
    }

    /** Notes that a column is read, and returns it. */
    public int use(int column) {
        used.set(column);
        return column;
    }

    /** What was passed over in the rows so far: columns that nobody asked for, and a unit above the header. */
    public List<String> notices() {
        List<String> ignored = new ArrayList<>();
        for (int column = 0; column < names().size(); column++) {
            String name = names().get(column);
            if (!used.get(column) && (!name.isEmpty() || unnamedWithValues.get(column))) {
                ignored.add(name.isEmpty() ? (column + 1) + " (no name)" : InputMessages.quote(name));
            }
        }
        List<String> notices = new ArrayList<>();
        if (!ignored.isEmpty()) {
            notices.add(InputMessages.ignored(file, "column", ignored, known));
        }
        if (header.unitLine() > 0) {
            notices.add(file + " line " + header.unitLine() + " speaks of another unit, but lengths are read as µm");
        }
        return notices;
    }

    /** Moves to the next row that holds anything; false at the end of the file. */
    public boolean next() {
        while (records.next()) {
            int filled = records.fields();
            while (filled > 0 && records.isEmpty(filled - 1)) {
                filled--;
            }
            if (filled > names().size()) {
                throw error(filled + " values under a header of " + names().size() + " columns"
                        + (header.delimiter() == ',' ? "; a value with a comma needs quotes" : ""));
            }
            if (filled > 0) {
                checkUnreadColumns();
                return true;
            }
        }
        if (fromTop) {
            numbers.requireUnambiguous();
        }
        return false;
    }

    private void checkUnreadColumns() {
        for (int column : unitColumns) {
            LengthUnits.requireMicrometres(names().get(column), text(column), this::error);
        }
        for (int column : unnamedColumns) {
            if (!isEmpty(column)) {
                unnamedWithValues.set(column);
            }
        }
    }

    public boolean isEmpty(int column) {
        return records.isEmpty(column);
    }

    public String text(int column) {
        return records.text(column);
    }

    /** A finite number; {@code expected} ends the message if it is not. */
    public double number(int column, String expected) {
        double value = numbers.parse(records.chars(), records.start(column), records.end(column), line());
        if (Double.isNaN(value)) {
            value = numbers.parse(text(column), line());
        }
        if (Double.isNaN(value)) {
            throw unexpected(column, expected);
        }
        return value;
    }

    public double coordinate(int column) {
        double value = number(column, "a number in µm");
        if (Math.abs(value) > Point.MAX_COORDINATE) {
            throw unexpected(column, "a number within ±1e12 µm");
        }
        return value;
    }

    /** A whole number from 0. A table that went through floating point may spell it "7.0". */
    public long whole(int column) {
        char[] chars = records.chars();
        int start = records.start(column);
        int end = records.end(column);
        long value = 0;
        int at = start;
        while (at < end && chars[at] >= '0' && chars[at] <= '9') {
            value = value * 10 + chars[at++] - '0';
        }
        return at == end && end > start && end - start <= 18 ? value : unusualWhole(column);
    }

    private long unusualWhole(int column) {
        String text = text(column);
        if (!WHOLE.matcher(text).matches()) {
            throw unexpected(column, "a whole number from 0");
        }
        try {
            return Long.parseLong(text.split("[.,]")[0]);
        } catch (NumberFormatException tooLarge) {
            throw unexpected(column, "a whole number up to " + Long.MAX_VALUE);
        }
    }

    /** A path, taken from the table's own folder unless it is absolute. */
    public Path path(int column) {
        if (isEmpty(column)) {
            throw unexpected(column, "a file's path");
        }
        try {
            return file.resolveSibling(text(column).replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw unexpected(column, "a file's path (" + e.getReason() + ")");
        }
    }

    public long line() {
        return records.line();
    }

    public RecordCursor.Position position() {
        return records.position();
    }

    public InvalidInputException unexpected(int column, String expected) {
        return error(InputMessages.unexpected(names().get(column), text(column), expected));
    }

    public InvalidInputException error(String problem) {
        return error(line(), problem);
    }

    public InvalidInputException error(long line, String problem) {
        return InputMessages.error(file, line, problem);
    }

    public InvalidInputException headerError(String problem) {
        return error(header.line(), problem);
    }

    @Override
    public void close() {
        records.close();
    }
}
