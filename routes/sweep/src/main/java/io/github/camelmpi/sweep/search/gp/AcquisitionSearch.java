package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.search.gp.Lbfgs.Minimum;
import io.github.camelmpi.sweep.solver.Tried;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Finds the most promising untried point in a box: scatters candidates, then takes the best of them downhill, by
 * gradient along the numeric axes and by single changes along the discrete ones.
 */
record AcquisitionSearch(UnitCube cube, Acquisition acquisition, Bounds bounds, Tried tried, RandomGenerator random) {

    private static final Comparator<Minimum> BEST_FIRST = Comparator.comparingDouble(Minimum::value);
    private static final int DESCENTS = 2;
    private static final int ROUNDS = 4;
    private static final int MOST_NEIGHBOURS = 48;
    private static final int HALVINGS = 16;

    /**
     * @param anchors good points, the best first, near which to look closely
     * @param candidates how many to scatter over the box, and as many again around the anchors
     */
    Optional<double[]> best(List<double[]> anchors, int candidates) {
        List<Minimum> far = new ArrayList<>();
        List<Minimum> near = new ArrayList<>();
        for (int i = 0; i < candidates; i++) {
            far.add(scored(anywhere()));
            near.add(scored(around(anchors.get(i % 2 == 0 ? 0 : random.nextInt(anchors.size())))));
        }
        List<Minimum> found = new ArrayList<>();
        for (List<Minimum> starts : List.of(far, near)) {
            starts.sort(BEST_FIRST);
            starts.stream().limit(DESCENTS).forEach(start -> descend(start, found));
            found.addAll(starts);
        }
        return found.stream()
                .sorted(BEST_FIRST)
                .map(Minimum::x)
                .filter(this::isUntried)
                .findFirst()
                .map(this::restrained);
    }

    private double[] restrained(double[] x) {
        FeasibilityModel feasibility = acquisition.feasibility();
        double[] restrained = feasibility == null ? x : cube.snap(feasibility.restrain(x, cube.numeric(), random));
        return isUntried(restrained) ? restrained : x;
    }

    private double[] anywhere() {
        double[] x = cube.sample(random);
        for (int axis = 0; axis < x.length; axis++) {
            x[axis] = bounds.width(axis) == 1 ? x[axis] : bounds.low()[axis] + random.nextDouble() * bounds.width(axis);
        }
        return x;
    }

    /** Moves a few axes, by anything from a hundredth to a third of the box. */
    private double[] around(double[] anchor) {
        double[] x = anchor.clone();
        double reach = 0.01 * Math.pow(30, random.nextDouble());
        double share = Math.pow(x.length, -random.nextDouble());
        int certain = random.nextInt(x.length);
        for (int axis = 0; axis < x.length; axis++) {
            if (axis != certain && random.nextDouble() > share) {
                continue;
            }
            x[axis] = axis < cube.numeric()
                    ? x[axis] + random.nextGaussian() * Math.max(reach * bounds.width(axis), cube.cell(axis, x[axis]))
                    : cube.sample(axis, random);
        }
        return bounds.clamp(x);
    }

    private void descend(Minimum start, List<Minimum> found) {
        Minimum current = scored(followGradient(start.x(), true));
        found.add(current);
        for (int round = 0; round < ROUNDS; round++) {
            List<Minimum> neighbours = neighbours(current.x());
            if (neighbours.isEmpty()) {
                return;
            }
            found.addAll(neighbours);
            neighbours.add(current);
            Minimum best = neighbours.stream().min(BEST_FIRST).orElseThrow();
            Minimum next = scored(followGradient(best.x(), false));
            found.add(next);
            if (best.value() >= current.value()) {
                return;
            }
            current = next;
        }
    }

    /** Follows the gradient along the continuous axes, and perhaps along the integer ones as if they were too. */
    private double[] followGradient(double[] start, boolean integersToo) {
        int axes = start.length;
        double[] scales = new double[axes];
        boolean[] active = cube.active(start);
        Bounds moves = new Bounds(new double[axes], new double[axes]);
        for (int axis = 0; axis < cube.numeric(); axis++) {
            if (active[axis] && bounds.width(axis) > 0 && (integersToo || !cube.isDiscrete(axis))) {
                scales[axis] = Math.min(bounds.width(axis), acquisition.kernel().length(axis));
                moves.low()[axis] = (bounds.low()[axis] - start[axis]) / scales[axis];
                moves.high()[axis] = (bounds.high()[axis] - start[axis]) / scales[axis];
            }
        }
        Lbfgs.Smooth ofMove = (move, gradient) -> {
            double value = acquisition.evaluate(moved(start, move, scales), gradient);
            Arrays.setAll(gradient, axis -> gradient[axis] * scales[axis]);
            return value;
        };
        Minimum minimum = Lbfgs.minimise(ofMove, new double[axes], moves, 0.05, 1e-3, 40);
        return lastAllowed(start, moved(start, minimum.x(), scales));
    }

    /** The end of a move, or if that breaks a requirement the last point on the way that does not. */
    private double[] lastAllowed(double[] start, double[] end) {
        if (cube.allows(end)) {
            return end;
        }
        double[] allowed = start;
        double[] refused = end;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double[] middle = new double[start.length];
            for (int axis = 0; axis < middle.length; axis++) {
                middle[axis] = (allowed[axis] + refused[axis]) / 2;
            }
            if (cube.allows(middle)) {
                allowed = middle;
            } else {
                refused = middle;
            }
        }
        return allowed;
    }

    private static double[] moved(double[] start, double[] move, double[] scales) {
        double[] x = new double[start.length];
        Arrays.setAll(x, axis -> start[axis] + move[axis] * scales[axis]);
        return x;
    }

    /** The points in the box that differ by one choice, or by one step of one integer; a sample, if they are many. */
    private List<Minimum> neighbours(double[] x) {
        List<double[]> all = new ArrayList<>();
        boolean[] active = cube.active(x);
        for (int axis = 0; axis < x.length; axis++) {
            int options =
                    !active[axis] ? 0 : axis >= cube.numeric() ? cube.choices(axis) : cube.isDiscrete(axis) ? 2 : 0;
            for (int option = 0; option < options; option++) {
                double position = axis >= cube.numeric()
                        ? cube.positionOfChoice(axis, option)
                        : cube.step(axis, x[axis], 2 * option - 1);
                if (position != x[axis] && position >= bounds.low()[axis] && position <= bounds.high()[axis]) {
                    double[] neighbour = x.clone();
                    neighbour[axis] = position;
                    all.add(neighbour);
                }
            }
        }
        List<Minimum> sample = new ArrayList<>();
        while (!all.isEmpty() && sample.size() < MOST_NEIGHBOURS) {
            sample.add(scored(all.remove(random.nextInt(all.size()))));
        }
        return sample;
    }

    private Minimum scored(double[] x) {
        double[] snapped = cube.snap(x);
        return new Minimum(
                snapped,
                cube.allows(snapped) ? acquisition.evaluate(snapped, new double[0]) : Double.POSITIVE_INFINITY);
    }

    private boolean isUntried(double[] x) {
        return !tried.contains(cube.point(x));
    }
}
