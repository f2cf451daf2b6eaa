package io.github.camelmpi.weights.export;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.weights.input.CellReader;
import io.github.camelmpi.weights.kernel.Kernel;
import io.github.camelmpi.weights.kernel.MixedKernel;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.weights.sonata.SonataWriter;
import java.util.Objects;

/** A rank's part of an export: it reads its run of cells one by one, and hands each row to the writer as it is made. */
public final class ExportTask implements WriteTask<CellRun> {

    public static final String NAME = "exportWeights";

    @Override
    public String name() {
        return NAME;
    }

    /** Its summary is the number of weights that the minimum distance touched. */
    @Override
    public Rows declare(Share<CellRun> share, Hdf5Layout layout, TaskContext context) {
        Export export = share.common(Export.class);
        CellRun run = share.iterator().next();
        SonataWriter writer = SonataWriter.declare(export.population(), run.ids(), run.rows(), layout, context);
        return () -> run.rows() == 0 ? 0L : write(export, run, writer, context);
    }

    private static long write(Export export, CellRun run, SonataWriter writer, TaskContext context) {
        Population population = export.population();
        double sigma = Objects.requireNonNull(population.sigma());
        double[] row = new double[population.electrodes().size()];
        long done = 0;
        try (MixedKernel kernel = new MixedKernel(population.electrodes(), sigma, export.minDistance());
                CellReader cells = export.circuit().open()) {
            cells.seek(run.offset(), run.line());
            for (long id : run.ids()) {
                if (!cells.next() || cells.id() != id) {
                    throw new InvalidInputException(
                            export.circuit().path() + " changed during the export, or differs on " + context.host()
                                    + ": cell " + id + " is no longer where it was");
                }
                writer.beginCell(id, cells.compartments().size());
                weigh(cells.compartments(), kernel, row, writer);
                done += cells.compartments().size();
                context.progress(done, run.rows());
            }
            writer.finish();
            return kernel.clamped();
        }
    }

    private static void weigh(Compartments cell, Kernel kernel, double[] row, SonataWriter writer) {
        kernel.begin(cell);
        for (int i = 0; i < cell.size(); i++) {
            kernel.weigh(cell, i, row);
            writer.row(row, cell.type(i));
        }
    }
}
