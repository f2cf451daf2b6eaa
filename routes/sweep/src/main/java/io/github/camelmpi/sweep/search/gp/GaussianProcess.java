package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.UnitCube;
import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;

/** A Gaussian process conditioned on data. Its constant mean and its variance are the likeliest for that data. */
final class GaussianProcess {

    /** What is predicted of the function at a point, noise aside. The slopes are empty unless asked for. */
    record Prediction(double mean, double deviation, double[] meanSlope, double[] deviationSlope) {}

    private static final double[] NO_SLOPE = {};
    private static final double LEAST_VARIANCE = 1e-14;

    private final UnitCube cube;
    private final CovarianceKernel kernel;
    private final double[] weights;
    private final double[][] points;
    private final int observed;
    private final LinearSolverChol_DDRM cholesky;
    private final double[] lower;
    private final double[] pairSlopes;
    private final double level;
    private final double variance;
    private final double[] coefficients;

    /**
     * @param points those with a value, followed by those in flight. The latter are believed to turn out as
     *     predicted, which leaves the mean as it is and takes away the uncertainty around them.
     * @return nothing if the points are too alike for this kernel's noise
     */
    static Optional<GaussianProcess> of(UnitCube cube, CovarianceKernel kernel, double[][] points, double[] values) {
        int n = points.length;
        double[] weights = kernel.weights();
        DMatrixRMaj matrix = new DMatrixRMaj(n, n);
        double[] slopes = new double[n * (n - 1) / 2];
        double diagonal = 1 + kernel.noise();
        for (int i = 0, pair = 0; i < n; i++) {
            for (int j = 0; j < i; j++, pair++) {
                double k = kernel.correlation(cube.distanceSquared(points[i], points[j], weights), slopes, pair);
                matrix.data[i * n + j] = k;
                matrix.data[j * n + i] = k;
            }
            matrix.data[i * n + i] = diagonal;
        }
        LinearSolverChol_DDRM cholesky = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM(true));
        return cholesky.setA(matrix)
                ? Optional.of(new GaussianProcess(cube, kernel, points, values, cholesky, slopes))
                : Optional.empty();
    }

    private GaussianProcess(
            UnitCube cube,
            CovarianceKernel kernel,
            double[][] points,
            double[] values,
            LinearSolverChol_DDRM cholesky,
            double[] pairSlopes) {
        this.cube = cube;
        this.kernel = kernel;
        this.weights = kernel.weights();
        this.points = points;
        this.observed = values.length;
        this.cholesky = cholesky;
        this.lower = ((CholeskyDecompositionInner_DDRM) cholesky.getDecomposition()).getT().data;
        this.pairSlopes = pairSlopes;

        double[] ones = new double[observed];
        Arrays.fill(ones, 1);
        double[] whiteOnes = whiten(ones);
        double[] residuals = whiten(values);
        this.level = Lbfgs.dot(whiteOnes, residuals) / Lbfgs.dot(whiteOnes, whiteOnes);
        for (int i = 0; i < observed; i++) {
            residuals[i] -= level * whiteOnes[i];
        }
        this.variance = Lbfgs.dot(residuals, residuals) / observed + LEAST_VARIANCE;
        TriangularSolver_DDRM.solveTranL(lower, residuals, points.length);
        this.coefficients = residuals;
    }

    private double[] whiten(double[] values) {
        double[] white = Arrays.copyOf(values, points.length);
        TriangularSolver_DDRM.solveL(lower, white, points.length);
        Arrays.fill(white, observed, points.length, 0);
        return white;
    }

    CovarianceKernel kernel() {
        return kernel;
    }

    double mean(double[] x) {
        return level + Lbfgs.dot(correlations(x, new double[points.length]), coefficients);
    }

    Prediction at(double[] x, boolean withSlopes) {
        int n = points.length;
        double[] slopes = new double[n];
        double[] k = correlations(x, slopes);
        double mean = level + Lbfgs.dot(k, coefficients);
        TriangularSolver_DDRM.solveL(lower, k, n);
        double deviation = Math.sqrt(variance * Math.max(LEAST_VARIANCE, 1 - Lbfgs.dot(k, k)));
        if (!withSlopes) {
            return new Prediction(mean, deviation, NO_SLOPE, NO_SLOPE);
        }
        TriangularSolver_DDRM.solveTranL(lower, k, n);
        double[] meanSlope = new double[x.length];
        double[] deviationSlope = new double[x.length];
        for (int i = 0; i < n; i++) {
            double ofMean = 2 * slopes[i] * coefficients[i];
            double ofDeviation = -2 * slopes[i] * k[i] * variance / deviation;
            for (int axis = 0; axis < cube.numeric(); axis++) {
                double offset = weights[axis] * (x[axis] - points[i][axis]);
                meanSlope[axis] += ofMean * offset;
                deviationSlope[axis] += ofDeviation * offset;
            }
        }
        return new Prediction(mean, deviation, meanSlope, deviationSlope);
    }

    /**
     * The negative log-likelihood of the data, up to a constant. There must be no points in flight.
     *
     * @param gradient receives its derivatives by the kernel's {@link CovarianceKernel#logs}
     */
    double misfit(double[] gradient) {
        int n = observed;
        int axes = weights.length;
        DMatrixRMaj inverse = new DMatrixRMaj(n, n);
        cholesky.invert(inverse);
        Arrays.fill(gradient, 0);
        double misfit = 0.5 * n * Math.log(variance);
        for (int i = 0, pair = 0; i < n; i++) {
            double[] a = points[i];
            double scaled = coefficients[i] / variance;
            for (int j = 0; j < i; j++, pair++) {
                double[] b = points[j];
                double factor = (inverse.data[i * n + j] - scaled * coefficients[j]) * pairSlopes[pair];
                for (int axis = 0; axis < cube.numeric(); axis++) {
                    gradient[axis] += factor * (a[axis] - b[axis]) * (a[axis] - b[axis]);
                }
                for (int axis = cube.numeric(); axis < axes; axis++) {
                    gradient[axis] += a[axis] == b[axis] ? 0 : factor;
                }
            }
            gradient[axes] += inverse.data[i * n + i] - scaled * coefficients[i];
            misfit += Math.log(lower[i * n + i]);
        }
        for (int axis = 0; axis < axes; axis++) {
            gradient[axis] *= -2 * weights[axis];
        }
        gradient[axes] *= 0.5 * kernel.noise();
        return misfit;
    }

    private double[] correlations(double[] x, double[] slopes) {
        double[] k = new double[points.length];
        for (int i = 0; i < k.length; i++) {
            k[i] = kernel.correlation(cube.distanceSquared(x, points[i], weights), slopes, i);
        }
        return k;
    }
}
