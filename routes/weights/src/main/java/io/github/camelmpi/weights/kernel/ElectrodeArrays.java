package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.util.List;
import java.util.Objects;

/**
 * Electrodes as one array per quantity, which is how SIMD wants them.
 *
 * @param scale 1 / (2πσ)
 */
record ElectrodeArrays(double[] x, double[] y, double[] z, double[] scale) {

    static ElectrodeArrays of(List<Electrode> electrodes, double sigma) {
        int count = electrodes.size();
        ElectrodeArrays arrays =
                new ElectrodeArrays(new double[count], new double[count], new double[count], new double[count]);
        for (int e = 0; e < count; e++) {
            Electrode electrode = electrodes.get(e);
            arrays.x[e] = electrode.position().x();
            arrays.y[e] = electrode.position().y();
            arrays.z[e] = electrode.position().z();
            arrays.scale[e] = 1 / (2 * Math.PI * Objects.requireNonNullElse(electrode.sigma(), sigma));
        }
        return arrays;
    }

    Point position(int index) {
        return new Point(x[index], y[index], z[index]);
    }
}
