package io.github.camelmpi.weights.kernel;

import static java.util.Objects.requireNonNullElse;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import io.github.camelmpi.weights.model.Point;
import java.util.List;
import java.util.function.Function;

/** The objective current source density: 1 for a compartment whose midpoint is in the electrode's volume, else 0. */
final class CsdVolumes implements WeightKernel {

    private static final double SPHERE_RADIUS = 10;
    private static final double DISK_RADIUS = 500;

    /** In µm. It keeps a midpoint on the boundary inside, whichever way a tilted axis rounds. */
    private static final double SLACK = 1e-9;

    /** A cylinder around an axis. With the axis (0, 0, 0) nothing lies along it, which leaves a sphere. */
    private record Volume(Point centre, Point axis, double halfWidth, double radius) {

        boolean holds(Point point) {
            Point offset = point.minus(centre);
            double along = offset.dot(axis);
            return Math.abs(along) <= halfWidth + SLACK
                    && offset.minus(axis.times(along)).length() <= radius + SLACK;
        }
    }

    private final Volume[] volumes;

    private CsdVolumes(List<Electrode> electrodes, Function<Electrode, Volume> volume) {
        volumes = electrodes.stream().map(volume).toArray(Volume[]::new);
    }

    static CsdVolumes spheres(List<Electrode> electrodes) {
        return new CsdVolumes(
                electrodes,
                e -> new Volume(e.position(), Point.ORIGIN, 0, requireNonNullElse(e.radius(), SPHERE_RADIUS)));
    }

    /** Disks across the array, or planes, which are disks without a rim. */
    static CsdVolumes slabs(List<Electrode> electrodes, ArrayAxis array) {
        return new CsdVolumes(electrodes, e -> {
            boolean plane = e.type() == ElectrodeType.CSD_PLANE;
            double radius = plane ? Double.POSITIVE_INFINITY : requireNonNullElse(e.radius(), DISK_RADIUS);
            double halfWidth = requireNonNullElse(e.thickness(), array.spacing() / 2);
            return new Volume(e.position(), array.direction(), halfWidth, radius);
        });
    }

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        Point midpoint = cell.midpoint(compartment);
        for (int e = 0; e < volumes.length; e++) {
            row[e] = volumes[e].holds(midpoint) ? 1 : 0;
        }
    }
}
