package io.github.camelmpi.sweep.report;

import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;

/** Writes the files that people read. Each appears whole, and all can be made again from the journal. */
public final class ReportFiles {

    public static final String TRIALS = "trials.csv";
    public static final String BEST = "best.json";
    public static final String REPORT = "report.html";

    /** Writes a file's text. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private ReportFiles() {}

    /** Replaces all three. The caller holds the folder's journal, so nobody else writes there. */
    public static void write(Path folder, SweepSnapshot sweep) throws IOException {
        Optional<Trial> best = sweep.best();
        if (best.isPresent()) {
            publish(folder.resolve(BEST), out -> out.write(bestJson(best.get(), sweep.parameters(best.get())) + "\n"));
        } else {
            Files.deleteIfExists(folder.resolve(BEST));
        }
        publish(folder.resolve(TRIALS), out -> TrialsCsv.write(sweep, out));
        publish(folder.resolve(REPORT), out -> out.write(new ReportPage(sweep).render()));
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

    /** Replaces a file by sync and rename. The temporary name is fixed, so what a killed run left is used up. */
    public static void publish(Path file, Content content) throws IOException {
        Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
        try {
            try (FileOutputStream bytes = new FileOutputStream(partial.toFile())) {
                Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8), 1 << 16);
                content.writeTo(out);
                out.flush();
                bytes.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
