package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.input.sonata.CompartmentReport;
import io.github.camelmpi.weights.input.text.InputMessages;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.collections.Long2LongHashMap;

/** Checks that a weights file has as many rows for each cell as a simulator's report has compartments. */
public final class ReportCheckTask implements Task<Comparison.Request, Comparison> {

    public static final String NAME = "camel-mpi.checkCompartments";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Comparison run(Comparison.Request request, TaskContext context) {
        Comparison found = Comparison.empty();
        List<String> reported = CompartmentReport.populations(Path.of(request.other()));
        try (Hdf5Reader reader = Hdf5Reader.open(Path.of(request.file()))) {
            List<String> populations = new WeightsFile(reader).populations();
            for (String population : reported) {
                if (!populations.contains(population)) {
                    found.problems()
                            .add("the report has the population " + population + ", but the weights have only "
                                    + InputMessages.list(populations));
                    continue;
                }
                try (CompartmentReport report = new CompartmentReport(Path.of(request.other()), population)) {
                    check(population, CellRows.of(reader, request.file(), population), report, found);
                }
            }
            populations.stream()
                    .filter(name -> !reported.contains(name))
                    .forEach(name -> found.findings().add(name + " is not in the report, and was not checked"));
        }
        if (reported.isEmpty()) {
            found.problems().add("the report has no population");
        }
        return found;
    }

    private static void check(String population, CellRows cells, CompartmentReport report, Comparison found) {
        long[] ids = cells.ids();
        int[] common = IntStream.range(0, ids.length)
                .filter(cell -> report.compartments(ids[cell]) > 0)
                .toArray();
        int[] wrong = Arrays.stream(common)
                .filter(cell -> report.compartments(ids[cell]) != cells.rows(cell))
                .toArray();
        Long2LongHashMap places = cells.places();
        long[] lacking = Arrays.stream(report.ids())
                .filter(id -> !places.containsKey(id))
                .toArray();
        if (wrong.length > 0) {
            found.problems()
                    .add(population + ": " + wrong.length + " of " + common.length
                            + " cells have other counts than the report; the first is cell " + ids[wrong[0]] + ", with "
                            + cells.rows(wrong[0]) + " rows for " + report.compartments(ids[wrong[0]])
                            + " compartments");
        } else if (common.length > 0) {
            found.findings()
                    .add(population + ": " + common.length + " cells have the report's counts, "
                            + Arrays.stream(common).mapToLong(cells::rows).sum() + " rows in all");
        }
        if (lacking.length > 0) {
            (common.length == 0 ? found.problems() : found.findings())
                    .add(population + ": " + lacking.length + " cells of the report have no weights; the first is cell "
                            + lacking[0]);
        }
        if (common.length < ids.length) {
            found.findings()
                    .add(population + ": " + (ids.length - common.length)
                            + " cells are not in the report, and were not checked");
        }
    }
}
