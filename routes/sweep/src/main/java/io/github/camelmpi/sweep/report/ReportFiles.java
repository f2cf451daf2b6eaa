package io.github.camelmpi.sweep.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the files that people read. Each appears whole, and all can be made again from the journal. */
public final class ReportFiles {

    public static final String TRIALS = "trials.csv";
    public static final String BEST = "best.json";
    public static final String PARETO = "pareto.csv";
    public static final String CURVES = "curves.csv";
    public static final String REPORT = HtmlReport.FILE;

    private ReportFiles() {}

    /** Replaces them all. The caller holds the folder's journal, so nobody else writes there. */
    public static void write(Path folder, SweepSnapshot sweep) throws IOException {
        Findings findings = sweep.findings();
        Optional<Trial> best = findings.best();
        if (best.isPresent()) {
            AtomicFile.write(
                    folder.resolve(BEST),
                    out -> out.write(
                            bestJson(best.get(), sweep.parameters(best.get()), findings.confirmationOfBest()) + "\n"));
        } else {
            Files.deleteIfExists(folder.resolve(BEST));
        }
        AtomicFile.write(folder.resolve(TRIALS), out -> TrialsCsv.write(sweep, findings.withReruns(), out));
        if (sweep.goals().hasSeveralObjectives()) {
            AtomicFile.write(folder.resolve(PARETO), out -> TrialsCsv.write(sweep, findings.front(), out));
        }
        if (findings.hasCurves()) {
            AtomicFile.write(folder.resolve(CURVES), out -> TrialsCsv.writeCurves(findings, out));
        }
        AtomicFile.write(folder.resolve(REPORT), out -> out.write(new ReportPage(sweep).render()));
    }

    /** What {@code best.json} says of a trial, on one line. */
    public static String bestJson(Trial best) throws IOException {
        return bestJson(best, best.parameters(), Optional.empty());
    }

    private static String bestJson(Trial best, Map<String, ?> parameters, Optional<Confirmation> confirmation)
            throws IOException {
        ObjectNode json = JsonValues.MAPPER
                .createObjectNode()
                .put("trial", best.number())
                .put("loss", best.loss())
                .putPOJO("parameters", parameters)
                .putPOJO("result", best.result())
                .put("dir", Trial.directory(best.number()));
        confirmation.ifPresent(reruns -> json.putObject("confirmed")
                .put("mean", numberOrNull(reruns.mean()))
                .put("sd", numberOrNull(reruns.deviation()))
                .put("failures", reruns.failures())
                .putPOJO(
                        "trials",
                        reruns.reruns().stream().map(Trial::number).sorted().toList()));
        return JsonValues.MAPPER.writeValueAsString(json);
    }

    private static @Nullable Double numberOrNull(double value) {
        return Double.isNaN(value) ? null : value;
    }
}
