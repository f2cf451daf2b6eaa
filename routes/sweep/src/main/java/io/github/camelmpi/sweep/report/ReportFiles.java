package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Writes the files that people read. Each appears whole, and all can be made again from the journal. */
public final class ReportFiles {

    public static final String TRIALS = "trials.csv";
    public static final String BEST = "best.json";
    public static final String REPORT = HtmlReport.FILE;

    private ReportFiles() {}

    /** Replaces all three. The caller holds the folder's journal, so nobody else writes there. */
    public static void write(Path folder, SweepSnapshot sweep) throws IOException {
        Optional<Trial> best = sweep.best();
        if (best.isPresent()) {
            AtomicFile.write(
                    folder.resolve(BEST), out -> out.write(bestJson(best.get(), sweep.parameters(best.get())) + "\n"));
        } else {
            Files.deleteIfExists(folder.resolve(BEST));
        }
        AtomicFile.write(folder.resolve(TRIALS), out -> TrialsCsv.write(sweep, out));
        AtomicFile.write(folder.resolve(REPORT), out -> out.write(new ReportPage(sweep).render()));
    }

    /** What {@code best.json} says of a trial, on one line. */
    public static String bestJson(Trial best) throws IOException {
        return bestJson(best, best.parameters());
    }

    private static String bestJson(Trial best, Map<String, ?> parameters) throws IOException {
        return JsonValues.MAPPER.writeValueAsString(JsonValues.MAPPER
                .createObjectNode()
                .put("trial", best.number())
                .put("loss", best.loss())
                .putPOJO("parameters", parameters)
                .putPOJO("result", best.result())
                .put("dir", Trial.directory(best.number())));
    }
}
