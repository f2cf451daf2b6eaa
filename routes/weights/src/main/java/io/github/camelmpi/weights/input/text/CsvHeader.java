package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The line that names a table's columns, which also shows its delimiter.
 *
 * @param names in lower case, with underscores for spaces
 * @param body where the records below it start
 * @param unitLine the first line above it that speaks of a unit other than µm, or 0
 */
public record CsvHeader(char delimiter, List<String> names, long line, RecordCursor.Position body, long unitLine) {

    private static final char[] DELIMITERS = {',', ';', '\t', '|'};
    private static final int MAX_TITLE_LINES = 100;
    private static final Pattern UNIT =
            Pattern.compile("[ _]*(\\((?:[uµμ]m|s/m)\\)|\\[(?:[uµμ]m|s/m)]|[ _](?:[uµμ]m|s/m))$");

    /** The first line that holds all the required names, under any delimiter. */
    static CsvHeader find(Path file, List<String> required) {
        List<CsvHeader> candidates = new ArrayList<>();
        InputMessages.LineException unreadable = null;
        for (char delimiter : DELIMITERS) {
            try {
                for (CsvHeader candidate : candidates(file, delimiter, required)) {
                    if (candidate.names.containsAll(required)) {
                        return candidate;
                    }
                    candidates.add(candidate);
                }
            } catch (InputMessages.LineException e) {
                // Under the wrong delimiter, a quote inside a value can seem to open one.
                unreadable = unreadable == null ? e : unreadable;
            }
        }
        if (unreadable != null) {
            throw unreadable;
        }
        String expected = "expected a header with the columns " + String.join(", ", required);
        CsvHeader closest = candidates.stream()
                .min(Comparator.comparingInt(header -> header.missing(required).size()))
                .orElseThrow(() -> new InvalidInputException(file + " is empty, " + expected));
        String missing = String.join(", ", closest.missing(required));
        String found = InputMessages.quote(String.join(",", closest.names));
        throw InputMessages.error(file, closest.line, "no column " + missing + " in " + found + ", " + expected);
    }

    private static List<CsvHeader> candidates(Path file, char delimiter, List<String> required) {
        List<CsvHeader> candidates = new ArrayList<>();
        long unitLine = 0;
        try (RecordCursor records = new RecordCursor(file, delimiter, true, RecordCursor.Position.START)) {
            while (records.next() && records.line() <= MAX_TITLE_LINES) {
                List<String> names = IntStream.range(0, records.fields())
                        .mapToObj(field -> normalise(records.text(field)))
                        .toList();
                if (!names.stream().allMatch(String::isEmpty)) {
                    candidates.add(new CsvHeader(delimiter, names, records.line(), records.following(), unitLine));
                }
                if (names.containsAll(required)) {
                    break;
                }
                if (unitLine == 0
                        && LengthUnits.mentionsOther(String.join(" ", names).replace('_', ' '))) {
                    unitLine = records.line();
                }
            }
        }
        return candidates;
    }

    /** A column's name as it is compared. */
    public static String normalise(String name) {
        String lower = RecordCursor.strip(name.replaceFirst("^#", "")).toLowerCase(Locale.ROOT);
        return UNIT.matcher(lower).replaceFirst("").replaceAll("[\\s\\p{Z}-]+", "_");
    }

    private List<String> missing(List<String> required) {
        return required.stream().filter(name -> !names.contains(name)).toList();
    }
}
