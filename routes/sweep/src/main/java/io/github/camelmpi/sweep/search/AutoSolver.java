package io.github.camelmpi.sweep.search;

import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.search.gp.GpSolver;
import io.github.camelmpi.sweep.search.population.CmaEsSolver;
import io.github.camelmpi.sweep.search.tpe.TpeSolver;
import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.value.ParetoFront;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Gaussian processes while trials are few, since they make the most of each. In a long sweep an evolution strategy and
 * a Parzen estimator join in, which cope better with rugged losses and cost next to nothing. All three see every
 * result, and the one that has been finding better points gets more of the trials.
 */
final class AutoSolver implements Solver {

    private static final int GP_ALONE = 300;
    /** An improvement's credit fades over about this many trials. */
    private static final double MEMORY = 200;

    private static final int GP = 0;
    private static final int CMA_ES = 1;

    private final List<Solver> members;
    private final double[] baseShares;
    private final double[] credit = new double[3];
    private final Map<Point, Integer> proposers = new HashMap<>();
    private final RandomGenerator random;
    private final ParetoFront<Point> front = new ParetoFront<>();
    private boolean severalObjectives;
    private long finished;

    AutoSolver(SearchSpace space, long seed, long budget) {
        this.random = Randomness.generator(seed + 1);
        this.members = List.of(
                new GpSolver(space, seed, budget),
                new CmaEsSolver(space, random.nextLong()),
                new TpeSolver(space, random.nextLong(), budget));
        UnitCube cube = new UnitCube(space);
        boolean mostlyNumeric = 2 * cube.numeric() > cube.dimensions();
        this.baseShares = mostlyNumeric ? new double[] {1, 1, 0.1} : new double[] {1, 0.3, 0.7};
    }

    @Override
    public Optional<Point> ask(Tried tried) {
        int member = finished < GP_ALONE ? GP : Randomness.pick(shares(), random);
        Optional<Point> point = members.get(member).ask(tried);
        point.filter(fresh -> !tried.contains(fresh)).ifPresent(fresh -> proposers.put(fresh, member));
        return point;
    }

    @Override
    public void tell(Point point, double loss) {
        tell(point, Evaluation.of(loss));
    }

    @Override
    public void tell(Point point, Evaluation evaluation) {
        finished++;
        severalObjectives |= evaluation.losses().size() > 1;
        members.forEach(member -> member.tell(point, evaluation));
        Arrays.setAll(credit, member -> credit[member] * (1 - 1 / MEMORY));
        Integer proposer = proposers.remove(point);
        boolean feasible = !evaluation.losses().get(0).isNaN() && evaluation.violation() == 0;
        if (feasible && front.improve(point, evaluation.losses()) && proposer != null) {
            credit[proposer]++;
        }
    }

    private double[] shares() {
        double total = 1 + Arrays.stream(credit).sum();
        double[] shares = new double[credit.length];
        Arrays.setAll(shares, member -> baseShares[member] + 2 * credit[member] / total);
        // The processes hold a bounded number of trials, so their edge fades as the sweep outgrows them.
        shares[GP] *= Math.min(1, 2.0 * GP_ALONE / (double) finished);
        shares[CMA_ES] *= severalObjectives ? 0 : 1;
        double sum = Arrays.stream(shares).sum();
        return Arrays.stream(shares).map(share -> share / sum).toArray();
    }
}
