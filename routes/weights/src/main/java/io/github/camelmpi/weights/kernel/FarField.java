package io.github.camelmpi.weights.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * The two loops over electrodes that nearly all of an export's arithmetic is spent in. They have no branch and stay
 * short, so that the JIT turns them into SIMD.
 *
 * <p>With s the sum of the distances to a segment's ends and t = L / s, the line source is atanh(t) / (2πσL), which is
 * (1 + t²/3 + t⁴/5 + ...) / (2πσs). A point source is the case L = 0.
 */
final class FarField {

    /** The series is exact to rounding while s is at least this many lengths: the first term left out is below 3e-18. */
    static final double LENGTHS = 8;

    private static final boolean FUSED = processorFuses();

    private FarField() {}

    /** Puts the distance from a point to each electrode. */
    static void distances(ElectrodeArrays arrays, double x, double y, double z, double[] distances) {
        double[] xs = arrays.x();
        double[] ys = arrays.y();
        double[] zs = arrays.z();
        for (int e = 0; e < distances.length; e++) {
            double dx = xs[e] - x;
            double dy = ys[e] - y;
            double dz = zs[e] - z;
            distances[e] = Math.sqrt(mulAdd(dx, dx, mulAdd(dy, dy, dz * dz)));
        }
    }

    /** Puts the series for each electrode. The caller replaces it for those that are near. */
    static void series(ElectrodeArrays arrays, double[] toStart, double[] toEnd, double length, double[] row) {
        double[] scale = arrays.scale();
        for (int e = 0; e < toStart.length; e++) {
            double inverse = 1 / (toStart[e] + toEnd[e]);
            double t = inverse * length;
            double u = t * t;
            double sum = mulAdd(mulAdd(mulAdd(u, 1.0 / 17, 1.0 / 15), u, 1.0 / 13), u, 1.0 / 11);
            sum = mulAdd(mulAdd(mulAdd(sum, u, 1.0 / 9), u, 1.0 / 7), u, 1.0 / 5);
            row[e] = mulAdd(mulAdd(sum, u, 1.0 / 3), u, 1) * inverse * scale[e];
        }
    }

    private static double mulAdd(double a, double b, double c) {
        return FUSED ? Math.fma(a, b, c) : a * b + c;
    }

    /** Without the instruction, {@link Math#fma} computes with {@code BigDecimal}. */
    private static boolean processorFuses() {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return jvm != null && Boolean.parseBoolean(jvm.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException | LinkageError notHotSpot) {
            return false;
        }
    }
}
