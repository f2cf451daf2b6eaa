package io.github.camelmpi.weights.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The largest difference between two matrices, relative to the largest weight that its cell has for its electrode. The
 * second matrix may be in another unit, so it is kept for each factor that might convert it.
 */
final class MatrixDifference {

    /** An electrode's column in each matrix. A CSD's weights have no unit. */
    record Pair(String name, int ours, int theirs, boolean hasUnit) {}

    /** @param place the cell and the electrode */
    record Largest(double factor, double difference, String place) {}

    private static final int VALUES_AT_ONCE = 1 << 20;

    private final CellRows ours;
    private final CellRows theirs;
    private final List<Pair> pairs;
    private final Largest[] largest;
    private final double[] sums;

    MatrixDifference(CellRows ours, CellRows theirs, List<Pair> pairs, double[] factors) {
        this.ours = ours;
        this.theirs = theirs;
        this.pairs = pairs;
        sums = new double[factors.length];
        largest = Arrays.stream(factors)
                .mapToObj(factor -> new Largest(factor, 0, ""))
                .toArray(Largest[]::new);
    }

    /** Compares a cell that has as many rows in both, given its place in each. */
    void add(int cell, int other) {
        int width = (int) ours.matrix().shape()[1];
        int otherWidth = (int) theirs.matrix().shape()[1];
        double[][] difference = new double[largest.length][pairs.size()];
        double[][] size = new double[largest.length][pairs.size()];
        long step = Math.max(1, VALUES_AT_ONCE / Math.max(width, otherWidth));
        for (long done = 0; done < ours.rows(cell); done += step) {
            int rows = (int) Math.min(step, ours.rows(cell) - done);
            double[] left =
                    ours.matrix().rows(ours.offsets()[cell] + done, rows).doubles();
            double[] right =
                    theirs.matrix().rows(theirs.offsets()[other] + done, rows).doubles();
            for (int unit = 0; unit < largest.length; unit++) {
                for (int at = 0; at < rows * pairs.size(); at++) {
                    int column = at % pairs.size();
                    Pair pair = pairs.get(column);
                    double a = left[at / pairs.size() * width + pair.ours()];
                    double b = right[at / pairs.size() * otherWidth + pair.theirs()]
                            * (pair.hasUnit() ? largest[unit].factor() : 1);
                    difference[unit][column] = Math.max(difference[unit][column], Math.abs(a - b));
                    size[unit][column] = Math.max(size[unit][column], Math.max(Math.abs(a), Math.abs(b)));
                }
            }
        }
        for (int unit = 0; unit < largest.length; unit++) {
            for (int column = 0; column < pairs.size(); column++) {
                double relative = size[unit][column] == 0 ? 0 : difference[unit][column] / size[unit][column];
                if (Double.compare(relative, largest[unit].difference()) > 0) {
                    largest[unit] = new Largest(
                            largest[unit].factor(),
                            relative,
                            "cell " + ours.ids()[cell] + " and electrode "
                                    + pairs.get(column).name());
                }
                sums[unit] += Double.isNaN(relative) ? 1 : Math.min(1, relative);
            }
        }
    }

    /** With the factor that fits best on the whole. */
    Largest largest() {
        return largest[
                IntStream.range(0, sums.length)
                        .reduce((a, b) -> sums[b] < sums[a] ? b : a)
                        .orElseThrow()];
    }
}
