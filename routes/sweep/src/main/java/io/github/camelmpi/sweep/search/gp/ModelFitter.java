package io.github.camelmpi.sweep.search.gp;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.search.gp.CovarianceKernel.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a Gaussian process's kernel and warp the most probable ones for data that changes a little at a time.
 *
 * <p>Each fit refines the last one and compares it with another form, and larger data is fitted less often. So the
 * cost of a trial is bounded, while every form keeps getting its turn.
 */
final class ModelFitter {

    private record Form(LossWarp warp, Shape shape) {}

    private record Fit(Form form, CovarianceKernel kernel, double misfit) {}

    private static final int EVALUATIONS = 16;
    private static final double LENGTH_PRIOR_WIDTH = 1.2;
    private static final double NOISE_PRIOR_CENTRE = Math.log(1e-5);
    private static final double NOISE_PRIOR_WIDTH = 5;
    private static final double LEAST_NOISE = Math.log(1e-11);
    private static final double FRESH_NOISE = Math.log(1e-3);
    /** The evidence, in nats, that it takes to leave the cautious form: Matérn, unwarped. */
    private static final double COMPLEXITY_PENALTY = 1.5;

    private final UnitCube cube;
    private final List<Form> forms;
    private @Nullable Fit fit;
    private int formsTried;
    private int usesSinceFit;

    private ModelFitter(UnitCube cube, List<Form> forms) {
        this.cube = cube;
        this.forms = forms;
    }

    static ModelFitter ofLosses(UnitCube cube) {
        List<Form> forms = Stream.of(LossWarp.NONE, LossWarp.LOG, LossWarp.PLATEAU, LossWarp.MILD, LossWarp.STEEP)
                .flatMap(warp -> Stream.of(Shape.values()).map(shape -> new Form(warp, shape)))
                .toList();
        return new ModelFitter(cube, forms);
    }

    /** For values that are 1 or -1. They keep that scale. */
    static ModelFitter ofSigns(UnitCube cube) {
        return new ModelFitter(cube, List.of(new Form(LossWarp.NONE, Shape.MATERN)));
    }

    /** The process for this data, of warped values. */
    GaussianProcess condition(List<Observation> data, List<double[]> inFlight) {
        double[][] observed = data.stream().map(Observation::x).toArray(double[][]::new);
        double[] losses = data.stream().mapToDouble(Observation::loss).toArray();
        if (fit == null || ++usesSinceFit > data.size() * data.size() / 1500) {
            fit = refit(observed, losses);
            usesSinceFit = 0;
        }
        double[] values =
                forms.size() == 1 ? losses : fit.form().warp().apply(losses).values();
        double[][] points =
                Stream.concat(Arrays.stream(observed), inFlight.stream()).toArray(double[][]::new);
        double[] logs = fit.kernel().logs().clone();
        // More noise makes any matrix of correlations positive definite in the end.
        for (; ; logs[logs.length - 1] += 2) {
            Optional<GaussianProcess> process =
                    GaussianProcess.of(cube, new CovarianceKernel(fit.form().shape(), logs), points, values);
            if (process.isPresent()) {
                return process.get();
            }
        }
    }

    /** The warp with which {@link #condition} has just taken this data. */
    LossWarp.Warped warpOf(List<Observation> data) {
        return requireNonNull(fit)
                .form()
                .warp()
                .apply(data.stream().mapToDouble(Observation::loss).toArray());
    }

    private Fit refit(double[][] points, double[] losses) {
        double[] prior = priorCentre(points);
        double[] fresh = prior.clone();
        fresh[fresh.length - 1] = FRESH_NOISE;
        Fit best = fit == null
                ? optimise(forms.get(0), fresh, prior, points, losses)
                : optimise(fit.form(), fit.kernel().logs(), prior, points, losses);
        int candidates = Math.min(forms.size(), fit == null ? 4 : points.length <= 40 ? 2 : 1);
        for (int i = 0; i < candidates; i++) {
            Form form = forms.get(++formsTried % forms.size());
            // Starting afresh now and then leads out of a poor local optimum, such as one that ignores an axis.
            boolean afresh = formsTried % 3 == 0 || form.equals(best.form());
            Fit candidate = optimise(form, afresh ? fresh : startFor(form, best.kernel()), prior, points, losses);
            best = candidate.misfit() < best.misfit() ? candidate : best;
        }
        return best;
    }

    /** A Gaussian kernel matches a Matérn one at a shorter length. */
    private static double[] startFor(Form form, CovarianceKernel kernel) {
        double shift = form.shape() == kernel.shape() ? 0 : form.shape() == Shape.GAUSSIAN ? -0.7 : 0.7;
        double[] logs = kernel.logs().clone();
        for (int axis = 0; axis < logs.length - 1; axis++) {
            logs[axis] += shift;
        }
        return logs;
    }

    /** Lengths grow with the data's extent, and with the root of the dimension as distances do. */
    private double[] priorCentre(double[][] points) {
        int axes = cube.dimensions();
        double[] centre = new double[axes + 1];
        for (int axis = 0; axis < axes; axis++) {
            double low = 1;
            double high = 0;
            for (double[] point : points) {
                low = Math.min(low, point[axis]);
                high = Math.max(high, point[axis]);
            }
            double extent = axis >= cube.numeric() ? 2 : high > low ? Math.max(1e-12, high - low) : 1;
            centre[axis] = Math.log(0.3 * extent * Math.sqrt(axes));
        }
        centre[axes] = NOISE_PRIOR_CENTRE;
        return centre;
    }

    private Fit optimise(Form form, double[] start, double[] prior, double[][] points, double[] losses) {
        LossWarp.Warped warped = form.warp().apply(losses);
        int noise = cube.dimensions();
        Bounds bounds = new Bounds(
                Arrays.stream(prior).map(centre -> centre - 5).toArray(),
                Arrays.stream(prior).map(centre -> centre + 6).toArray());
        bounds.low()[noise] = LEAST_NOISE;
        bounds.high()[noise] = 1;
        Lbfgs.Smooth posterior = (logs, gradient) -> {
            double misfit = GaussianProcess.of(cube, new CovarianceKernel(form.shape(), logs), points, warped.values())
                    .map(process -> process.misfit(gradient))
                    .orElse(Double.POSITIVE_INFINITY);
            for (int i = 0; i < logs.length; i++) {
                double width = i == noise ? NOISE_PRIOR_WIDTH : LENGTH_PRIOR_WIDTH;
                double z = (logs[i] - prior[i]) / width;
                misfit += 0.5 * z * z;
                gradient[i] += z / width;
            }
            return misfit;
        };
        Lbfgs.Minimum minimum = Lbfgs.minimise(posterior, start, bounds, 0.5, 0.02, EVALUATIONS);
        double penalty = (form.warp() == LossWarp.NONE ? 0 : COMPLEXITY_PENALTY)
                + (form.shape() == Shape.MATERN ? 0 : COMPLEXITY_PENALTY);
        return new Fit(
                form, new CovarianceKernel(form.shape(), minimum.x()), minimum.value() - warped.logStretch() + penalty);
    }
}
