package io.github.camelmpi.weights.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.github.camelmpi.weights.model.Electrode;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;

/**
 * The two loops over electrodes that nearly all of an export's arithmetic is spent in. They have no branch and stay
 * short, so that the JIT turns them into SIMD.
 *
 * <p>With s the sum of the distances to a segment's ends and t = L / s, the line source is atanh(t) / (2πσL), which is
 * (1 + t²/3 + t⁴/5 + ...) / (2πσs). A point source is the case L = 0.
 *
 * @param xs the electrodes' x, with {@code ys} and {@code zs}: SIMD wants one array per quantity
 * @param scale each electrode's 1 / (2πσ)
 */
record FarField(double[] xs, double[] ys, double[] zs, double[] scale) {

    /** The series is exact to rounding while s is at least this many lengths: the first term left out is below 3e-18. */
    static final double LENGTHS = 8;

    private static final boolean FUSED = processorFuses();

    static FarField of(List<Electrode> electrodes, double sigma) {
        return new FarField(
                electrodes.stream().mapToDouble(e -> e.position().x()).toArray(),
                electrodes.stream().mapToDouble(e -> e.position().y()).toArray(),
                electrodes.stream().mapToDouble(e -> e.position().z()).toArray(),
                electrodes.stream()
                        .mapToDouble(e -> 1 / (2 * Math.PI * Objects.requireNonNullElse(e.sigma(), sigma)))
                        .toArray());
    }

    /** Puts the distance from a point to each electrode. */
    void distances(double x, double y, double z, double[] distances) {
        for (int e = 0; e < distances.length; e++) {
            double dx = xs[e] - x;
            double dy = ys[e] - y;
            double dz = zs[e] - z;
            distances[e] = Math.sqrt(mulAdd(dx, dx, mulAdd(dy, dy, dz * dz)));
        }
    }

    /** Puts the series for each electrode. The caller replaces it for those that are near. */
    void series(double[] toStart, double[] toEnd, double length, double[] row) {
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
