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
record Contacts(double[] x, double[] y, double[] z, double[] scale) {

    static Contacts of(List<Electrode> electrodes, double sigma) {
        int count = electrodes.size();
        Contacts contacts = new Contacts(new double[count], new double[count], new double[count], new double[count]);
        for (int e = 0; e < count; e++) {
            Electrode electrode = electrodes.get(e);
            contacts.x[e] = electrode.position().x();
            contacts.y[e] = electrode.position().y();
            contacts.z[e] = electrode.position().z();
            contacts.scale[e] = 1 / (2 * Math.PI * Objects.requireNonNullElse(electrode.sigma(), sigma));
        }
        return contacts;
    }

    Point position(int index) {
        return new Point(x[index], y[index], z[index]);
    }
}
