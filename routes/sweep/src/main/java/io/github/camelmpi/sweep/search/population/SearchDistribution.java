package io.github.camelmpi.sweep.search.population;

import static org.ejml.dense.row.NormOps_DDRM.fastNormF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The normal distribution that CMA-ES adapts: a mean, a step size and a covariance, with active (negative) updates. */
final class SearchDistribution {

    private static final double LARGEST_CONDITION = 1e14;

    private final int n;
    private final double[] mean;
    private final double expectedLength;
    private final DMatrixRMaj covariance;
    private final DMatrixRMaj root;
    private final DMatrixRMaj inverseRoot;
    private final DMatrixRMaj stepPath;
    private final DMatrixRMaj covariancePath;
    private final List<DMatrixRMaj> probed = new ArrayList<>();
    private boolean mirrorNext;
    private double sigma = 1;
    private int generation;
    private boolean degenerate;

    SearchDistribution(double[] mean, double[] deviations) {
        this.n = mean.length;
        this.mean = mean.clone();
        this.expectedLength = Math.sqrt(n) * (1 - 1.0 / (4 * n) + 1.0 / (21.0 * n * n));
        this.covariance =
                CommonOps_DDRM.diag(Arrays.stream(deviations).map(d -> d * d).toArray());
        this.root = CommonOps_DDRM.diag(deviations);
        this.inverseRoot =
                CommonOps_DDRM.diag(Arrays.stream(deviations).map(d -> 1 / d).toArray());
        this.stepPath = new DMatrixRMaj(n, 1);
        this.covariancePath = new DMatrixRMaj(n, 1);
    }

    double deviation(int axis) {
        return sigma * Math.sqrt(covariance.get(axis, axis));
    }

    /** Whether it has shrunk to a point, or to a needle that the arithmetic cannot hold. */
    boolean hasCollapsed() {
        return degenerate || sigma * Math.sqrt(CommonOps_DDRM.trace(covariance)) < 1e-11;
    }

    double[] sample(RandomGenerator random) {
        DMatrixRMaj z = direction(random);
        double[] x = CommonOps_DDRM.mult(root, z, null).data;
        Arrays.setAll(x, axis -> mean[axis] + sigma * x[axis]);
        return x;
    }

    /**
     * Standard normal vectors in runs that are at right angles to each other, each followed by its opposite. They probe
     * more directions, and cancel more chance, than independent ones.
     */
    private DMatrixRMaj direction(RandomGenerator random) {
        mirrorNext = !mirrorNext;
        if (!mirrorNext) {
            DMatrixRMaj opposite = probed.get(probed.size() - 1).copy();
            CommonOps_DDRM.changeSign(opposite);
            return opposite;
        }
        if (probed.size() == n) {
            probed.clear();
        }
        DMatrixRMaj z = new DMatrixRMaj(n, 1);
        Arrays.setAll(z.data, axis -> random.nextGaussian());
        double length = fastNormF(z);
        for (DMatrixRMaj earlier : probed) {
            CommonOps_DDRM.addEquals(
                    z, -CommonOps_DDRM.dot(z, earlier) / CommonOps_DDRM.dot(earlier, earlier), earlier);
        }
        CommonOps_DDRM.scale(length / fastNormF(z), z);
        probed.add(z);
        return z;
    }

    /** Learns from a generation, the best first. Its points may come from an earlier state, or from elsewhere. */
    void update(List<double[]> ranked) {
        Rates rates = new Rates(n, ranked.size());
        DMatrixRMaj shift = new DMatrixRMaj(n, 1);
        DMatrixRMaj spread = new DMatrixRMaj(n, n);
        for (int rank = 0; rank < ranked.size(); rank++) {
            double[] x = ranked.get(rank);
            DMatrixRMaj step = new DMatrixRMaj(n, 1);
            Arrays.setAll(step.data, axis -> (x[axis] - mean[axis]) / sigma);
            double length = fastNormF(CommonOps_DDRM.mult(inverseRoot, step, null));
            double weight = rates.weights[rank];
            if (weight > 0) {
                // A step that this distribution would hardly take is shortened, or it would blow the distribution up.
                CommonOps_DDRM.scale(Math.min(1, (Math.sqrt(n) + 2.0 * n / (n + 2) + 1) / length), step);
                CommonOps_DDRM.addEquals(shift, weight, step);
            }
            VectorVectorMult_DDRM.rank1Update(
                    weight > 0 ? weight : weight * n / (length * length + 1e-12), spread, step, step);
        }
        Arrays.setAll(mean, axis -> mean[axis] + sigma * shift.data[axis]);
        generation++;

        updatePath(stepPath, rates.stepPath, rates.parents, CommonOps_DDRM.mult(inverseRoot, shift, null));
        double pathLength = fastNormF(stepPath) / expectedLength;
        boolean pathTooLong =
                pathLength / Math.sqrt(1 - Math.pow(1 - rates.stepPath, 2.0 * generation)) > 1.4 + 2.0 / (n + 1);
        updatePath(covariancePath, rates.covariancePath, pathTooLong ? 0 : rates.parents, shift);
        double lost = pathTooLong ? rates.covariancePath * (2 - rates.covariancePath) : 0;
        double weightSum = Arrays.stream(rates.weights).sum();
        CommonOps_DDRM.scale(1 + rates.rankOne * (lost - 1) - rates.rankMany * weightSum, covariance);
        VectorVectorMult_DDRM.rank1Update(rates.rankOne, covariance, covariancePath, covariancePath);
        CommonOps_DDRM.addEquals(covariance, rates.rankMany, spread);
        sigma *= Math.exp(Math.min(1, rates.stepPath / rates.damping * (pathLength - 1)));
        sigma = Math.min(sigma, Math.sqrt(n / CommonOps_DDRM.trace(covariance)));
        if (generation % (1 + n / 50) == 0) {
            decompose();
        }
    }

    private static void updatePath(DMatrixRMaj path, double rate, double parents, DMatrixRMaj shift) {
        CommonOps_DDRM.add(1 - rate, path, Math.sqrt(rate * (2 - rate) * parents), shift, path);
    }

    private void decompose() {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(n, true, true);
        degenerate = !eigen.decompose(covariance.copy());
        double trace = CommonOps_DDRM.trace(covariance);
        for (int i = 0; i < n && !degenerate; i++) {
            degenerate = !(eigen.getEigenvalue(i).real > trace / LARGEST_CONDITION);
        }
        if (degenerate) {
            return;
        }
        root.zero();
        inverseRoot.zero();
        for (int i = 0; i < n; i++) {
            double deviation = Math.sqrt(eigen.getEigenvalue(i).real);
            DMatrixRMaj direction = eigen.getEigenVector(i);
            VectorVectorMult_DDRM.rank1Update(deviation, root, direction, direction);
            VectorVectorMult_DDRM.rank1Update(1 / deviation, inverseRoot, direction, direction);
        }
    }

    /** The customary weights and learning rates of CMA-ES for a dimension and a population. */
    private static final class Rates {
        final double[] weights;
        /** The effective number of parents. */
        final double parents;

        final double rankOne;
        final double rankMany;
        final double stepPath;
        final double covariancePath;
        final double damping;

        Rates(int n, int population) {
            double[] raw = new double[population];
            Arrays.setAll(raw, rank -> Math.log((population + 1) / 2.0 / (rank + 1)));
            double[] positive = Arrays.stream(raw).filter(w -> w > 0).toArray();
            double[] negative = Arrays.stream(raw).filter(w -> w < 0).toArray();
            parents = effective(positive);
            rankOne = 2 / ((n + 1.3) * (n + 1.3) + parents);
            rankMany = Math.min(1 - rankOne, 2 * (parents - 1.75 + 1 / parents) / ((n + 2.0) * (n + 2) + parents));
            stepPath = (parents + 2) / (n + parents + 5);
            covariancePath = (4 + parents / n) / (n + 4 + 2 * parents / n);
            damping = 1 + 2 * Math.max(0, Math.sqrt((parents - 1) / (n + 1)) - 1) + stepPath;
            double against = Math.min(
                    Math.min(1 + rankOne / rankMany, 1 + 2 * effective(negative) / (parents + 2)),
                    (1 - rankOne - rankMany) / (n * rankMany));
            double up = 1 / Arrays.stream(positive).sum();
            double down = -against / Arrays.stream(negative).sum();
            weights = Arrays.stream(raw).map(w -> w * (w > 0 ? up : down)).toArray();
        }

        private static double effective(double[] weights) {
            DMatrixRMaj vector = new DMatrixRMaj(weights);
            return Math.pow(Arrays.stream(weights).sum(), 2) / CommonOps_DDRM.dot(vector, vector);
        }
    }
}
