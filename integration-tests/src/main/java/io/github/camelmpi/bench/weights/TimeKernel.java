package io.github.camelmpi.bench.weights;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.Inputs;
import io.github.camelmpi.weights.LineSourceWeights;
import io.github.camelmpi.weights.model.Cell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Times the line-source kernel on a rank, as the peer does: the CPU seconds to fill a matrix whose pages are touched. */
public final class TimeKernel implements Task<TimeKernel.Run, Double> {

    /** The matrix goes to {@code answer}, as raw float64. */
    public record Run(String segments, String electrodes, String answer) {}

    private static final int WARM_UP_PASSES = 10;

    @Override
    public Double run(Run run, TaskContext context) throws IOException {
        List<Cell> cells = Inputs.segments(Path.of(run.segments()));
        LineSourceWeights kernel = new LineSourceWeights(Inputs.electrodes(Path.of(run.electrodes())));
        double[][] matrix = new double[cells.size() * Workload.ROWS_PER_CELL][Workload.ELECTRODES];
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            fill(kernel, cells, matrix);
        }
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long started = clock.getCurrentThreadCpuTime();
        fill(kernel, cells, matrix);
        double seconds = (double) (clock.getCurrentThreadCpuTime() - started) / 1e9;

        ByteBuffer bytes = ByteBuffer.allocate(matrix.length * Workload.ELECTRODES * Double.BYTES);
        Stream.of(matrix).forEach(bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer()::put);
        Files.write(Path.of(run.answer()), bytes.array());
        return seconds;
    }

    private static void fill(LineSourceWeights kernel, List<Cell> cells, double[][] matrix) {
        int row = 0;
        for (Cell cell : cells) {
            for (int i = 0; i < cell.compartments().size(); i++) {
                kernel.weigh(cell.compartments(), i, matrix[row++]);
            }
        }
    }
}
