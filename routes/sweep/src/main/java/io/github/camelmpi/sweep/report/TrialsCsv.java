package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.ResultTable;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code trials.csv}: one line per finished trial. */
final class TrialsCsv {

    private static final List<String> FIXED_COLUMNS =
            List.of("trial", "status", "loss", "duration_ms", "book_time", "refresh_time", "rank", "error");

    // Always six decimals: pandas takes a column's format from its first value.
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);

    private TrialsCsv() {}

    static void write(SweepSnapshot sweep, Writer out) throws IOException {
        List<String> parameters = sweep.space().names();
        List<Trial> trials = sweep.trials();
        Set<String> fields = new LinkedHashSet<>();
        trials.forEach(trial -> fields.addAll(trial.result().keySet()));

        ResultTable csv = new ResultTable(out);
        List<String> row = new ArrayList<>(FIXED_COLUMNS);
        parameters.forEach(name -> row.add("params_" + name));
        fields.forEach(name -> row.add("result_" + name));
        csv.addRow(row);
        for (Trial trial : trials) {
            row.clear();
            row.add(Integer.toString(trial.number()));
            row.add(trial.status().label());
            row.add(trial.succeeded() ? Double.toString(trial.loss()) : "");
            row.add(ResultTable.millis(trial.duration().toNanos()));
            row.add(TIME.format(trial.start()));
            row.add(TIME.format(trial.end()));
            row.add(trial.rank() < 0 ? "" : Integer.toString(trial.rank()));
            row.add(trial.error());
            Map<String, @Nullable Object> values = sweep.parameters(trial);
            parameters.forEach(name -> row.add(ValueText.exact(values.get(name))));
            fields.forEach(name -> row.add(
                    ValueText.exact(Objects.requireNonNullElse(trial.result().get(name), ""))));
            csv.addRow(row);
        }
    }
}
