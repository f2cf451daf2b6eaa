package io.github.camelmpi.weights.kernel;

/**
 * The two loops over electrodes that nearly all of an export's arithmetic is spent in.
 *
 * <p>With s the sum of the distances to a segment's ends and t = L / s, the line source is atanh(t) / (2πσL), which is
 * (1 + t²/3 + t⁴/5 + ...) / (2πσs). A point source is the case L = 0. This class sums the series with plain arithmetic;
 * a subclass does the same operations in the same order with the Vector API, so both give the same bits.
 */
class FarField {

    /** The series is exact to rounding while s is at least this many lengths: the first term left out is below 3e-18. */
    static final double LENGTHS = 8;

    /** The loops that this JVM runs fastest, once it has compiled them. */
    static FarField best() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return new FarField();
        }
        try {
            Class<?> vector = Class.forName(FarField.class.getPackageName() + ".VectorFarField");
            FarField loops = (FarField) vector.getDeclaredConstructor().newInstance();
            return loops.lanes() > 1 ? loops : new FarField();
        } catch (ReflectiveOperationException | LinkageError incubatorChanged) {
            return new FarField();
        }
    }

    /** How many electrodes one instruction handles. */
    int lanes() {
        return 1;
    }

    /** Puts the distance from a point to each contact, from the {@code first} on. */
    void distances(Contacts contacts, int first, double x, double y, double z, double[] distances) {
        double[] xs = contacts.x();
        double[] ys = contacts.y();
        double[] zs = contacts.z();
        for (int e = first; e < distances.length; e++) {
            double dx = xs[e] - x;
            double dy = ys[e] - y;
            double dz = zs[e] - z;
            distances[e] = Math.sqrt(dx * dx + dy * dy + dz * dz);
        }
    }

    /**
     * Puts the series for each contact, from the {@code first} on.
     *
     * @return whether some contact has s below {@code near}, so that the caller must replace its weight
     */
    boolean series(
            Contacts contacts, int first, double[] toStart, double[] toEnd, double length, double near, double[] row) {
        double[] scale = contacts.scale();
        for (int e = first; e < toStart.length; e++) {
            double inverse = 1 / (toStart[e] + toEnd[e]);
            double t = inverse * length;
            double u = t * t;
            // Horner's scheme: JDK 17 does not turn Estrin's into SIMD.
            double high = (((u * (1.0 / 17) + 1.0 / 15) * u + 1.0 / 13) * u + 1.0 / 11) * u + 1.0 / 9;
            double sum = (((high * u + 1.0 / 7) * u + 1.0 / 5) * u + 1.0 / 3) * u + 1;
            row[e] = sum * inverse * scale[e];
        }
        // A loop of its own, because a branch would keep the JIT from unrolling the one above into SIMD.
        for (int e = first; e < toStart.length; e++) {
            if (toStart[e] + toEnd[e] < near) {
                return true;
            }
        }
        return false;
    }
}
