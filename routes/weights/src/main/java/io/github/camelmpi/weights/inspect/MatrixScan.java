package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.TaskContext;
import java.util.Arrays;
import java.util.Optional;

/** The range of each column of a matrix, and its values that are not finite. */
final class MatrixScan {

    private final double[] least;
    private final double[] most;
    private long notFinite;
    private String firstNotFinite = "";

    MatrixScan(Hdf5Dataset matrix, TaskContext context) {
        long rows = matrix.shape()[0];
        int columns = (int) matrix.shape()[1];
        least = new double[columns];
        most = new double[columns];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(most, Double.NEGATIVE_INFINITY);
        WeightsFile.forEachBlock(matrix, 0, rows, (values, firstRow) -> {
            for (int row = 0; row < values.length / columns; row++) {
                add(firstRow + row, values, row * columns);
            }
            context.progress(firstRow + values.length / columns, rows);
        });
    }

    private void add(long row, double[] values, int offset) {
        for (int column = 0; column < least.length; column++) {
            double value = values[offset + column];
            if (Double.isFinite(value)) {
                least[column] = value < least[column] ? value : least[column];
                most[column] = value > most[column] ? value : most[column];
            } else if (notFinite++ == 0) {
                firstNotFinite = value + " in row " + row + ", column " + column;
            }
        }
    }

    /** Whether every finite value of a column is this one. */
    boolean isAll(int column, double value) {
        return least[column] == value && most[column] == value;
    }

    /** Of the first so many columns. */
    double least(int columns) {
        return Arrays.stream(least, 0, columns).filter(Double::isFinite).min().orElse(0);
    }

    double most(int columns) {
        return Arrays.stream(most, 0, columns).filter(Double::isFinite).max().orElse(0);
    }

    /** How many values are not finite, and where the first is. */
    Optional<String> notFinite() {
        return notFinite == 0 ? Optional.empty() : Optional.of(notFinite + ", the first being " + firstNotFinite);
    }
}
