package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.ResultTable;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.stopping.RecordedCurve;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sweep's tables: of trials, with a line for each, and of their reports. */
final class TrialsCsv {

    private static final List<String> FIXED_COLUMNS =
            List.of("trial", "status", "loss", "duration_ms", "book_time", "refresh_time", "rank", "error");

    // Always six decimals: pandas takes a column's format from its first value.
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);

    private TrialsCsv() {}

    static void write(SweepSnapshot sweep, List<Trial> trials, Writer out) throws IOException {
        List<String> parameters = sweep.space().names();
        Findings findings = sweep.findings();
        Map<Integer, String> leaders = new HashMap<>();
        findings.confirmations()
                .forEach(each -> each.reruns()
                        .forEach(rerun -> leaders.put(
                                rerun.number(), Integer.toString(each.leader().number()))));
        Set<String> fields = new LinkedHashSet<>();
        trials.forEach(trial -> fields.addAll(trial.result().keySet()));

        ResultTable csv = new ResultTable(out);
        List<String> row = new ArrayList<>(FIXED_COLUMNS);
        if (findings.hasCurves()) {
            row.add("steps");
        }
        if (!leaders.isEmpty()) {
            row.add("confirms");
        }
        parameters.forEach(name -> row.add("params_" + name));
        fields.forEach(name -> row.add("result_" + name));
        csv.addRow(row);
        for (Trial trial : trials) {
            row.clear();
            row.add(Integer.toString(trial.number()));
            row.add(trial.status().label());
            row.add(Double.isNaN(trial.loss()) ? "" : Double.toString(trial.loss()));
            row.add(ResultTable.millis(trial.duration().toNanos()));
            row.add(TIME.format(trial.start()));
            row.add(TIME.format(trial.end()));
            row.add(trial.rank() < 0 ? "" : Integer.toString(trial.rank()));
            row.add(trial.error());
            if (findings.hasCurves()) {
                row.add(findings.curve(trial.number())
                        .map(RecordedCurve::stepsOf)
                        .orElse(0L)
                        .toString());
            }
            if (!leaders.isEmpty()) {
                row.add(leaders.getOrDefault(trial.number(), ""));
            }
            Map<String, @Nullable Object> values = sweep.parameters(trial);
            parameters.forEach(name -> row.add(ValueText.exact(values.getOrDefault(name, ""))));
            fields.forEach(name -> row.add(
                    ValueText.exact(Objects.requireNonNullElse(trial.result().get(name), ""))));
            csv.addRow(row);
        }
    }

    static void writeCurves(Findings findings, Writer out) throws IOException {
        ResultTable csv = new ResultTable(out);
        csv.addRow(List.of("trial", "step", "loss"));
        for (Trial trial : findings.withReruns()) {
            Curve curve = findings.curve(trial.number()).orElse(null);
            for (int i = 0; curve != null && i < curve.size(); i++) {
                String loss = Double.isFinite(curve.loss(i)) ? Double.toString(curve.loss(i)) : "";
                csv.addRow(List.of(Integer.toString(trial.number()), Long.toString(curve.step(i)), loss));
            }
        }
    }
}
