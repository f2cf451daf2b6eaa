package io.github.camelmpi.weights;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.weights.export.ExportPlan;
import io.github.camelmpi.weights.sonata.Population;
import java.nio.file.Path;

/** Tells a listener an export's size, as soon as its rows are counted, and then how far it has come. */
final class ExportProgress implements WriteInput.Progress {

    private final ExportListener listener;
    private final Path out;
    private final int cells;
    private final Population population;
    private long rows;

    ExportProgress(ExportListener listener, Path out, ExportPlan plan, Population population) {
        this.listener = listener;
        this.out = out;
        this.cells = plan.cells();
        this.population = population;
        count(plan.rows());
    }

    private void count(long total) {
        if (rows == 0 && total > 0) {
            rows = total;
            long rowBytes =
                    (long) Double.BYTES * population.columns() + (population.neuriteTypes() ? Integer.BYTES : 0);
            listener.starting(new ExportListener.Forecast(
                    out, cells, rows, population.electrodes().size(), rows * rowBytes + (2L * cells + 1) * Long.BYTES));
        }
    }

    @Override
    public synchronized void progressed(long done, long total) {
        count(total);
        if (rows > 0) {
            listener.progressed(done, rows);
        }
    }
}
