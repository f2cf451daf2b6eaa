package io.github.camelmpi.weights.export;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.weights.export.CircuitIndex.CellRange;
import io.github.camelmpi.weights.input.circuit.CellReader;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.kernel.MixedKernel;
import io.github.camelmpi.weights.kernel.WeightKernel;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.weights.sonata.SonataWriter;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rank's part of an export: it reads its range of cells one by one, and hands each row to the writer as it is made. */
public final class ExportTask implements WriteTask<CellRange> {

    public static final String NAME = "exportWeights";

    /**
     * What every rank is told.
     *
     * @param population that of a CSV file; for a SONATA circuit, what its populations have in common
     * @param segmentsOut where to save the compartments
     */
    public record Request(
            CircuitFile circuit,
            Population population,
            double minDistance,
            boolean float32Positions,
            @Nullable String segmentsOut)
            implements PlainRecord {}

    @Override
    public String name() {
        return NAME;
    }

    /** Its summary is the number of weights that the minimum distance touched. */
    @Override
    public Rows declare(Share<CellRange> share, Hdf5Layout layout, TaskContext context) throws IOException {
        Request export = share.common(Request.class);
        if (export.circuit().followsSimulator()) {
            return new CircuitExport(export, layout, context).declare();
        }
        CellRange range = share.iterator().next();
        SonataWriter writer = SonataWriter.declare(
                export.population(), range.ids(), range.rows(), layout, context, export.float32Positions());
        return () -> range.rows() == 0 ? 0L : write(export, range, writer, context);
    }

    private static long write(Request export, CellRange range, SonataWriter writer, TaskContext context) {
        Population population = export.population();
        double sigma = Objects.requireNonNull(population.sigma());
        double[] row = new double[population.electrodes().size()];
        long done = 0;
        try (MixedKernel kernel = new MixedKernel(population.electrodes(), sigma, export.minDistance());
                CellReader cells = export.circuit().open()) {
            cells.seek(range.start());
            for (long id : range.ids()) {
                if (!cells.next() || cells.id() != id) {
                    throw new InvalidInputException(
                            export.circuit().path() + " changed during the export, or differs on " + context.host()
                                    + ": cell " + id + " is no longer where it was");
                }
                writer.beginCell(id, cells.compartments().size());
                weigh(cells.compartments(), kernel, row, writer);
                done += cells.compartments().size();
                context.progress(done, range.rows());
            }
            writer.finish();
            return kernel.clamped();
        }
    }

    static void weigh(Compartments cell, WeightKernel kernel, double[] row, SonataWriter writer) {
        kernel.begin(cell);
        for (int i = 0; i < cell.size(); i++) {
            kernel.weigh(cell, i, row);
            writer.row(row, cell.type(i));
        }
    }
}
