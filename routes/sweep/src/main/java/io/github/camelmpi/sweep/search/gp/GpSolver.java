package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.LearningSolver;
import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.sampling.InitialDesign;
import io.github.camelmpi.sweep.search.sampling.QuasiRandomSolver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Bayesian optimisation with Gaussian processes. After an initial design of Sobol points, three searches share the
 * trials: the {@link GlobalModel}; the main {@link TrustRegion}, around the best trial; and, once that has settled, a
 * second region, which descends into another basin and becomes the main one if that is deeper. Several objectives
 * have no single best trial, so the global model searches alone.
 */
public final class GpSolver extends LearningSolver {

    /** The last share of the budget, in which there is no time left to follow up a new basin. */
    private static final double FINAL_SHARE = 0.15;

    private static final int MOST_MINIMA = 32;

    private final long budget;
    private final InitialDesign initialDesign;
    private final GlobalModel global;
    /** Where descents began and ended, so that no second region goes there again. */
    private final List<Observation> visited = new ArrayList<>();

    private @Nullable TrustRegion main;
    private @Nullable TrustRegion second;

    public GpSolver(SearchSpace space, long seed, long budget) {
        super(space, seed);
        this.budget = budget;
        long length = Math.min(Math.max(8, 2L * cube.dimensions()), budget / 4);
        this.initialDesign = new InitialDesign(cube, history, new QuasiRandomSolver(space, random.nextLong()), length);
        this.global = new GlobalModel(cube, history, new Surrogate(cube), random);
    }

    @Override
    protected Optional<Point> propose(Tried tried) {
        if (!initialDesign.isOver(tried)) {
            return initialDesign.next();
        }
        List<double[]> inFlight =
                new ArrayList<>(tried.inFlight().stream().map(cube::coordinates).toList());
        Collections.reverse(inFlight);
        return region(history.size() + inFlight.size())
                .flatMap(region -> region.propose(history, inFlight, tried, random))
                .or(() -> global.propose(inFlight, tried))
                .or(() -> untried.near(cube.point(history.ranked().get(0).x()), tried));
    }

    @Override
    protected void learn(Point point, Observation result) {
        if (main == null) {
            return;
        }
        main.learn(point, result);
        if (second != null) {
            second.learn(point, result);
            if (second.centre().beats(main.centre())) {
                visit(main.centre());
                main = second;
                second = null;
            } else if (second.isNarrow() || hasReachedKnownMinimum(second, main)) {
                visit(second.centre());
                second = null;
            }
        }
        if (result.beats(main.centre())) {
            main.moveTo(result);
        }
    }

    /** The region whose turn it is, or none if it is the global model's. */
    private Optional<TrustRegion> region(int trial) {
        if (cube.numeric() == 0
                || history.hasSeveralObjectives()
                || history.size() < Math.min(4.0 * cube.dimensions() + 10, 0.4 * (double) budget)) {
            return Optional.empty();
        }
        if (main == null) {
            main = new TrustRegion(cube, history.ranked().get(0), global.kernel());
        }
        boolean nearTheEnd = trial >= (1 - FINAL_SHARE) * (double) budget;
        double mainShare = main.isSpent() ? 0 : nearTheEnd ? 0.8 : main.isSettled() ? 0.1 : 0.7;
        if (random.nextDouble() < mainShare) {
            return Optional.of(main);
        }
        if (!main.isSettled() || random.nextDouble() < 0.3) {
            return Optional.empty();
        }
        if (second == null || second.isSpent()) {
            List<Observation> minima = new ArrayList<>(List.of(main.centre()));
            minima.addAll(visited);
            Optional<Observation> start = global.newBasin(minima);
            start.ifPresent(this::visit);
            second = start.map(centre -> new TrustRegion(cube, centre, global.kernel()))
                    .orElse(null);
        }
        return Optional.ofNullable(second);
    }

    private boolean hasReachedKnownMinimum(TrustRegion region, TrustRegion best) {
        return region.distance(best.centre().x()) < 0.1
                || visited.stream().anyMatch(known -> known.beats(region.centre()) && region.distance(known.x()) < 0.1);
    }

    private void visit(Observation place) {
        visited.add(place);
        if (visited.size() > MOST_MINIMA) {
            visited.remove(0);
        }
    }
}
