package io.github.camelmpi.sweep.search.common;

/** What {@link Math} lacks in Java 17. */
public final class Arithmetic {

    private Arithmetic() {}

    public static double clamp(double value, double low, double high) {
        return Math.max(low, Math.min(high, value));
    }

    /** Summed in order: other rounding would change the points that a seed gives. */
    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
