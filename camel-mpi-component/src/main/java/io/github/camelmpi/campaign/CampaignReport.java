package io.github.camelmpi.campaign;

import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.report.FailureList;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.report.ResultTable;
import io.github.camelmpi.report.Timeline;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskDescription;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes {@code results.csv} and {@code report.html} from a campaign's journal, holding little of it in memory. */
final class CampaignReport {
    static final String RESULTS = "results.csv";

    private static final List<String> FIXED_COLUMNS =
            List.of("index", "status", "duration_ms", "host", "attempt", "error");
    private static final JsonWriter WRITER = new JsonWriter(Payloads::text);

    /** With more names than this, fields are data rather than columns, and the whole value gets one column. */
    private static final int MOST_COLUMNS = 1000;

    private static final int SLOWEST = 10;

    private interface Visitor {
        void visit(int index, FinishedTask task) throws IOException;
    }

    private record Slow(int index, FinishedTask task) {
        long nanos() {
            return task.outcome().durationNanos();
        }
    }

    /** The columns of the inputs or of the results: one for each field, and one for values that have no fields. */
    private static final class ValueColumns {
        private final String prefix;
        private final Set<String> fields = new LinkedHashSet<>();
        private boolean hasWhole;

        ValueColumns(String prefix) {
            this.prefix = prefix;
        }

        void note(@Nullable Object value) {
            if (value instanceof Map<?, ?> map && fields.size() <= MOST_COLUMNS) {
                map.keySet().forEach(name -> fields.add(String.valueOf(name)));
            }
            hasWhole |= fields.size() > MOST_COLUMNS || (value != null && !(value instanceof Map));
        }

        private Set<String> split() {
            return fields.size() > MOST_COLUMNS ? Set.of() : fields;
        }

        void addNames(List<String> row) {
            if (hasWhole) {
                row.add(prefix);
            }
            split().forEach(name -> row.add(prefix + "_" + name));
        }

        void addCells(@Nullable Object value, List<String> row) {
            Map<String, @Nullable Object> byName = new HashMap<>();
            boolean isSplit = value instanceof Map && !split().isEmpty();
            if (value instanceof Map<?, ?> map && isSplit) {
                map.forEach((name, field) -> byName.put(String.valueOf(name), field));
            }
            if (hasWhole) {
                row.add(isSplit ? "" : text(value));
            }
            split().forEach(name -> row.add(text(byName.get(name))));
        }
    }

    private final Path folder;
    private final TaskDescription task;
    private final long[] offsets;
    private final ValueColumns inputs = new ValueColumns("input");
    private final ValueColumns results = new ValueColumns("result");
    private final FailureList failures = new FailureList("task", RESULTS);
    private final List<Timeline.Bar> bars = new ArrayList<>();
    private final PriorityQueue<Slow> slowest = new PriorityQueue<>(Comparator.comparingLong(Slow::nanos));

    /** @param offsets of each input's line in the journal */
    CampaignReport(Path folder, TaskDescription task, long[] offsets) {
        this.folder = folder;
        this.task = task;
        this.offsets = offsets;
    }

    /** @param total how many inputs there are, as far as that is known */
    void write(String state, long total) throws IOException {
        forEach(this::survey);
        AtomicFile.write(folder.resolve(RESULTS), this::writeTable);
        String page = page(state, total);
        AtomicFile.write(folder.resolve(HtmlReport.FILE), out -> out.write(page));
    }

    private void forEach(Visitor visitor) throws IOException {
        try (JournalLines lines = new JournalLines(folder.resolve(Journal.FILE))) {
            for (int index = 0; index < offsets.length; index++) {
                if (offsets[index] != CampaignInputs.UNFINISHED) {
                    visitor.visit(index, CampaignFormat.decode(lines.at(offsets[index]), task.name()));
                }
            }
        }
    }

    private void survey(int index, FinishedTask finished) {
        Outcome outcome = finished.outcome();
        inputs.note(JsonReader.literal(finished.input()));
        results.note(result(outcome));
        String status = outcome.status().label().intern();
        bars.add(new Timeline.Bar(
                index,
                outcome.rank(),
                status,
                status,
                finished.end().minusNanos(outcome.durationNanos()),
                Duration.ofNanos(outcome.durationNanos())));
        if (outcome instanceof Outcome.Failure) {
            failures.add(index, status, finished.error(), () -> new String(finished.input(), StandardCharsets.UTF_8));
        }
        slowest.add(new Slow(index, finished));
        if (slowest.size() > SLOWEST) {
            slowest.remove();
        }
    }

    private void writeTable(Writer out) throws IOException {
        ResultTable table = new ResultTable(out);
        List<String> row = new ArrayList<>(FIXED_COLUMNS);
        inputs.addNames(row);
        results.addNames(row);
        table.addRow(row);
        forEach((index, finished) -> {
            Outcome outcome = finished.outcome();
            row.clear();
            Collections.addAll(
                    row,
                    Integer.toString(index),
                    outcome.status().label(),
                    ResultTable.millis(outcome.durationNanos()),
                    outcome.host(),
                    Integer.toString(outcome.attempt()),
                    finished.error());
            inputs.addCells(JsonReader.literal(finished.input()), row);
            results.addCells(result(outcome), row);
            table.addRow(row);
        });
    }

    private String page(String state, long total) throws IOException {
        HtmlReport report = new HtmlReport("Campaign", task.title(), state);
        Timeline timeline = new Timeline("task", bars);
        report.figures(
                "Succeeded",
                NumberText.count(bars.size() - failures.count()),
                "of " + NumberText.count(total),
                bars.size(),
                failures,
                timeline);
        HtmlBuilder page = report.body();
        page.add(
                "<section><h2>Slowest tasks</h2><div class=\"scroll\"><table><thead><tr><th>index</th><th>time</th><th>status</th><th>host</th><th>input</th></tr></thead><tbody>\n");
        slowest.stream()
                .sorted(Comparator.comparingLong(Slow::nanos).reversed())
                .forEach(slow -> page.add(
                        "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                        slow.index(),
                        Durations.format(Duration.ofNanos(slow.nanos())),
                        slow.task().outcome().status().label(),
                        slow.task().outcome().host(),
                        HtmlBuilder.shortened(new String(slow.task().input(), StandardCharsets.UTF_8), 80)));
        page.add("</tbody></table></div></section>\n");
        return report.finish(timeline, failures);
    }

    private @Nullable Object result(Outcome outcome) {
        Object value = outcome instanceof Outcome.Success success ? success.value() : null;
        return task.jsonText() && value instanceof String json
                ? JsonReader.literal(json.getBytes(StandardCharsets.UTF_8))
                : value;
    }

    /** Text as it is, nothing for null, and anything else as JSON. */
    private static String text(@Nullable Object value) {
        if (value instanceof JsonWriter.Literal number) {
            return number.digits();
        }
        if (value == null || (Payloads.isSingle(value) && !(value instanceof Number))) {
            return value == null ? "" : Payloads.text(value);
        }
        return new String(WRITER.of(value), StandardCharsets.UTF_8);
    }
}
