package io.github.camelmpi.report;

import io.github.camelmpi.support.ControlCharacters;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes a CSV file with one line for each row, that a spreadsheet opens without running any of it. */
public final class ResultTable {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|-Infinity");
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\v\\t]+");

    // Where the decimal mark is a comma, spreadsheets begin a new cell after a semicolon.
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*+[-=+@])");

    private final CSVPrinter csv;

    public ResultTable(Writer out) throws IOException {
        csv = new CSVPrinter(out, FORMAT);
    }

    public void addRow(List<String> cells) throws IOException {
        for (String text : cells) {
            csv.print(cell(text));
        }
        csv.println();
    }

    /** A time as a column {@code duration_ms} has it. */
    public static String millis(long nanos) {
        return BigDecimal.valueOf(nanos / 1000, 3).toPlainString();
    }

    /** A value on one line, with an apostrophe before any text that a spreadsheet would run as a formula. */
    private static String cell(String text) {
        if (isPlain(text) || NUMBER.matcher(text).matches()) {
            return text;
        }
        return FORMULA.matcher(
                        ControlCharacters.escape(LINE_BREAKS.matcher(text).replaceAll(" ")))
                .replaceAll("$1'");
    }

    /** Most cells are, and a million rows would spend seconds in the patterns. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetterOrDigit(text.charAt(i)) && text.charAt(i) != '.') {
                return false;
            }
        }
        return true;
    }
}
