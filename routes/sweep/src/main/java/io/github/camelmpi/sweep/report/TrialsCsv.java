package io.github.camelmpi.sweep.report;

import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** {@code trials.csv}: one line per finished trial. */
final class TrialsCsv {

    private static final List<String> FIXED_COLUMNS =
            List.of("trial", "status", "loss", "duration_ms", "book_time", "refresh_time", "rank", "error");
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    // Always six decimals: pandas takes a column's format from its first value.
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\v\\t]+");
    // Where the decimal mark is a comma, spreadsheets begin a new cell after a semicolon.
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*+[-=+@])");

    private TrialsCsv() {}

    static void write(SweepSnapshot sweep, Writer out) throws IOException {
        List<String> parameters = sweep.space().names();
        List<Trial> trials = sweep.trials();
        Set<String> fields = new LinkedHashSet<>();
        trials.forEach(trial -> fields.addAll(trial.result().keySet()));

        CSVPrinter csv = new CSVPrinter(out, FORMAT);
        List<String> row = new ArrayList<>(FIXED_COLUMNS);
        parameters.forEach(name -> row.add(cell("params_" + name)));
        fields.forEach(name -> row.add(cell("result_" + name)));
        csv.printRecord(row);
        for (Trial trial : trials) {
            row.clear();
            row.add(Integer.toString(trial.number()));
            row.add(trial.status().label());
            row.add(trial.succeeded() ? Double.toString(trial.loss()) : "");
            row.add(BigDecimal.valueOf(trial.duration().toNanos() / 1000, 3).toPlainString());
            row.add(TIME.format(trial.start()));
            row.add(TIME.format(trial.end()));
            row.add(trial.rank() < 0 ? "" : Integer.toString(trial.rank()));
            row.add(cell(trial.error()));
            Map<String, @Nullable Object> values = sweep.parameters(trial);
            parameters.forEach(name -> row.add(cell(values.get(name))));
            fields.forEach(name ->
                    row.add(cell(Objects.requireNonNullElse(trial.result().get(name), ""))));
            csv.printRecord(row);
        }
        csv.flush();
    }

    /** A value on one line, with an apostrophe before any text that a spreadsheet would run as a formula. */
    private static String cell(@Nullable Object value) {
        String text = ValueText.exact(value);
        if (value instanceof Number || NUMBER.matcher(text).matches()) {
            return text;
        }
        String line = ControlCharacters.escape(LINE_BREAKS.matcher(text).replaceAll(" "));
        return FORMULA.matcher(line).replaceAll("$1'");
    }
}
