package io.github.camelmpi.sweep.search.gp;

import static org.hipparchus.util.FastMath.clamp;

import java.util.ArrayList;
import java.util.List;

/** Limited-memory BFGS, projected onto a box: a quick descent to a nearby minimum of a smooth function. */
final class Lbfgs {

    /** A function that also writes its gradient. An infinite value marks a place to keep out of. */
    interface Smooth {
        double evaluate(double[] x, double[] gradient);
    }

    record Minimum(double[] x, double value) {}

    private record Secant(double[] step, double[] change, double curvature) {}

    private static final int MEMORY = 8;
    private static final double SUFFICIENT_DECREASE = 1e-4;

    private Lbfgs() {}

    /**
     * @param firstStep the length of the first step, before anything is known of the curvature
     * @param tolerance a step that gains less ends the descent
     */
    static Minimum minimise(
            Smooth f, double[] start, Bounds bounds, double firstStep, double tolerance, int evaluations) {
        double[] x = bounds.clamp(start);
        double[] gradient = new double[x.length];
        double value = f.evaluate(x, gradient);
        List<Secant> secants = new ArrayList<>();
        double[] direction = direction(x, gradient, bounds, secants, firstStep);
        double length = 1;
        for (int used = 1; used < evaluations && Double.isFinite(value); used++) {
            double slope = dot(direction, gradient);
            if (!(slope < 0)) {
                break;
            }
            double[] next = bounds.clamp(plus(x, length, direction));
            double[] nextGradient = new double[x.length];
            double nextValue = f.evaluate(next, nextGradient);
            double[] step = plus(next, -1, x);
            if (!(nextValue < value + SUFFICIENT_DECREASE * Math.min(0, dot(step, gradient)))) {
                double parabola = -0.5 * slope * length / (nextValue - value - slope * length);
                length *= Double.isFinite(parabola) ? clamp(parabola, 0.1, 0.5) : 0.1;
                if (-slope * length < 0.01 * tolerance) {
                    break;
                }
                continue;
            }
            boolean converged = value - nextValue < tolerance && secants.size() > 1;
            remember(secants, step, plus(nextGradient, -1, gradient));
            x = next;
            value = nextValue;
            gradient = nextGradient;
            if (converged) {
                break;
            }
            direction = direction(x, gradient, bounds, secants, 2 * Math.sqrt(dot(step, step)));
            length = 1;
        }
        return new Minimum(x, value);
    }

    private static void remember(List<Secant> secants, double[] step, double[] change) {
        for (int axis = 0; axis < step.length; axis++) {
            change[axis] = step[axis] == 0 ? 0 : change[axis];
        }
        double curvature = dot(step, change);
        if (curvature <= 1e-10 * Math.sqrt(dot(step, step) * dot(change, change))) {
            secants.clear();
            return;
        }
        secants.add(new Secant(step, change, curvature));
        if (secants.size() > MEMORY) {
            secants.remove(0);
        }
    }

    /** The two-loop recursion, over the coordinates that no bound holds. */
    private static double[] direction(
            double[] x, double[] gradient, Bounds bounds, List<Secant> secants, double fallback) {
        double[] q = free(plus(new double[x.length], -1, gradient), x, gradient, bounds);
        if (secants.isEmpty()) {
            return plus(new double[x.length], fallback / Math.sqrt(dot(q, q)), q);
        }
        double[] shares = new double[secants.size()];
        for (int i = secants.size() - 1; i >= 0; i--) {
            Secant secant = secants.get(i);
            shares[i] = dot(secant.step(), q) / secant.curvature();
            q = plus(q, -shares[i], secant.change());
        }
        Secant last = secants.get(secants.size() - 1);
        q = plus(new double[x.length], last.curvature() / dot(last.change(), last.change()), q);
        for (int i = 0; i < secants.size(); i++) {
            Secant secant = secants.get(i);
            q = plus(q, shares[i] - dot(secant.change(), q) / secant.curvature(), secant.step());
        }
        return free(q, x, gradient, bounds);
    }

    private static double[] free(double[] direction, double[] x, double[] gradient, Bounds bounds) {
        for (int axis = 0; axis < x.length; axis++) {
            if ((x[axis] <= bounds.low()[axis] && gradient[axis] >= 0)
                    || (x[axis] >= bounds.high()[axis] && gradient[axis] <= 0)) {
                direction[axis] = 0;
            }
        }
        return direction;
    }

    private static double[] plus(double[] a, double factor, double[] b) {
        double[] sum = new double[a.length];
        for (int i = 0; i < a.length; i++) {
            sum[i] = a[i] + factor * b[i];
        }
        return sum;
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
