package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.format.ValueChecks;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.util.List;

/** The potential of a current spread evenly along each compartment, in an unbounded uniform medium. */
public final class LineSources implements WeightKernel {

    /** The conductivity of grey matter, in S/m. */
    public static final double DEFAULT_SIGMA = 0.277;

    /** In µm. */
    public static final double DEFAULT_MIN_DISTANCE = 0.5;

    private static final double ROOM_FOR_ROUNDING = 0.999;

    private final FarField far;
    private final double minDistance;

    private double[] toStart;
    private double[] toEnd;
    private double lastX = Double.NaN;
    private double lastY;
    private double lastZ;
    private long clamped;

    /** No electrode is closer to the last point than this. NaN before the first. */
    private double clearance;

    /** Takes every electrode as a line source. The conductivity is in S/m, and the distance in µm. */
    public LineSources(List<Electrode> electrodes, double sigma, double minDistance) {
        ValueChecks.requirePositive("sigma", sigma, "S/m");
        ValueChecks.requirePositive("minDistance", minDistance, "µm");
        this.far = FarField.of(electrodes, sigma);
        this.minDistance = minDistance;
        this.toStart = new double[electrodes.size()];
        this.toEnd = new double[electrodes.size()];
    }

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        // Most compartments start where the last one ended, which saves half the square roots.
        moveTo(cell.start(compartment, 0), cell.start(compartment, 1), cell.start(compartment, 2));
        double[] spare = toStart;
        toStart = toEnd;
        toEnd = spare;
        measureFrom(cell.end(compartment, 0), cell.end(compartment, 1), cell.end(compartment, 2));

        double length = cell.length(compartment);
        double near = Math.max(FarField.LENGTHS * length, length + 2 * minDistance);
        far.series(toStart, toEnd, length, row);
        if (anyWithin((near + length) / 2)) {
            for (int e = 0; e < toStart.length; e++) {
                if (toStart[e] + toEnd[e] < near) {
                    row[e] = length == 0 ? nearPoint(e) : nearLine(e, cell, compartment, length);
                }
            }
        }
    }

    /** As {@link #weigh}, for point sources: all of the compartment's current is at its midpoint. */
    void weighMidpoint(Compartments cell, int compartment, double[] row) {
        moveTo(cell.midpoint(compartment, 0), cell.midpoint(compartment, 1), cell.midpoint(compartment, 2));
        far.series(toEnd, toEnd, 0, row);
        if (anyWithin(minDistance)) {
            for (int e = 0; e < toEnd.length; e++) {
                if (toEnd[e] < minDistance) {
                    row[e] = nearPoint(e);
                }
            }
        }
    }

    /** How many weights so far were computed at the minimum distance instead of the true one. */
    long clamped() {
        return clamped;
    }

    private void moveTo(double x, double y, double z) {
        if (x != lastX || y != lastY || z != lastZ) {
            measureFrom(x, y, z);
        }
    }

    private void measureFrom(double x, double y, double z) {
        far.distances(x, y, z, toEnd);
        clearance -= Math.sqrt((x - lastX) * (x - lastX) + (y - lastY) * (y - lastY) + (z - lastZ) * (z - lastZ));
        lastX = x;
        lastY = y;
        lastZ = z;
    }

    /** Whether an electrode may be this close to the last point. Most rows are too far from all to need a look. */
    private boolean anyWithin(double distance) {
        if (clearance > distance) {
            return false;
        }
        double least = Double.POSITIVE_INFINITY;
        for (double toElectrode : toEnd) {
            if (toElectrode < least) {
                least = toElectrode;
            }
        }
        clearance = ROOM_FOR_ROUNDING * least;
        return clearance <= distance;
    }

    private double nearPoint(int e) {
        clamped++;
        return far.scale()[e] / (2 * minDistance);
    }

    private double nearLine(int e, Compartments cell, int compartment, double length) {
        Point start = cell.start(compartment);
        Point direction = cell.end(compartment).minus(start).times(1 / length);
        Point offset = new Point(far.xs()[e], far.ys()[e], far.zs()[e]).minus(start);
        Point across = offset.cross(direction);
        double along = offset.dot(direction);
        double radial2 = across.dot(across);
        double beyond = Math.max(0, Math.max(-along, along - length));
        if (radial2 + beyond * beyond < minDistance * minDistance) {
            radial2 = minDistance * minDistance;
            clamped++;
        }
        double excess = slant(along, radial2) + slant(length - along, radial2);
        return far.scale()[e] * Math.log1p(2 * length / excess) / (2 * length);
    }

    /** The hypotenuse less the side {@code along}, without the cancellation that subtracting them brings. */
    private static double slant(double along, double radial2) {
        double hypotenuse = Math.sqrt(along * along + radial2);
        return along > 0 ? radial2 / (hypotenuse + along) : hypotenuse - along;
    }
}
