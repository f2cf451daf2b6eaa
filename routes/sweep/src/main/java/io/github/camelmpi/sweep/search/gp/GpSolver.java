package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.Observations;
import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.search.common.UntriedPoints;
import io.github.camelmpi.sweep.search.sampling.InitialDesign;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Bayesian optimisation with Gaussian processes. After an opening of Sobol points, three searches share the trials:
 * the {@link GlobalModel} of the whole space; the <em>lead</em>, a {@link TrustRegion} around the best trial; and, once
 * the lead has settled, a <em>scout</em> that descends into another basin and takes the lead if that is deeper.
 */
public final class GpSolver implements Solver {

    /** The last share of the budget, in which there is no time left to follow up a new basin. */
    private static final double ENDGAME = 0.15;

    private static final int MOST_MINIMA = 32;

    private final UnitCube cube;
    private final long budget;
    private final RandomGenerator random;
    private final InitialDesign opening;
    private final UntriedPoints untried;
    private final Observations history = new Observations();
    private final GlobalModel overview;
    /** Where descents began and ended, so that no scout goes there again. */
    private final List<Observation> visited = new ArrayList<>();

    private @Nullable TrustRegion lead;
    private @Nullable TrustRegion scout;

    public GpSolver(SearchSpace space, long seed, long budget) {
        this.cube = new UnitCube(space);
        this.budget = budget;
        this.random = Randomness.generator(seed);
        this.opening =
                new InitialDesign(space, random.nextLong(), Math.min(Math.max(8, 2L * cube.dimensions()), budget / 4));
        this.untried = new UntriedPoints(space, random);
        this.overview = new GlobalModel(cube, history, random);
    }

    @Override
    public Optional<Point> ask(Tried tried) {
        if (!opening.isOver(history, tried)) {
            return opening.next(history);
        }
        List<double[]> inFlight =
                new ArrayList<>(tried.inFlight().stream().map(cube::coordinates).toList());
        Collections.reverse(inFlight);
        return region(history.size() + inFlight.size())
                .flatMap(region -> region.propose(history, inFlight, tried, random))
                .or(() -> overview.propose(inFlight, tried))
                .or(() -> untried.near(cube.point(history.ranked().get(0).x()), tried));
    }

    @Override
    public void tell(Point point, double loss) {
        Observation result = new Observation(cube.coordinates(point), loss);
        history.add(result);
        if (lead == null) {
            return;
        }
        lead.learn(point, result);
        if (scout != null) {
            scout.learn(point, result);
            if (scout.centre().beats(lead.centre())) {
                visit(lead.centre());
                lead = scout;
                scout = null;
            } else if (scout.isNarrow() || hasReachedKnownMinimum(scout, lead)) {
                visit(scout.centre());
                scout = null;
            }
        }
        if (result.beats(lead.centre())) {
            lead.moveTo(result);
        }
    }

    /** The region whose turn it is, or none if it is the overview's. */
    private Optional<TrustRegion> region(int trial) {
        if (cube.numeric() == 0 || history.size() < Math.min(4.0 * cube.dimensions() + 10, 0.4 * (double) budget)) {
            return Optional.empty();
        }
        if (lead == null) {
            lead = new TrustRegion(cube, history.ranked().get(0), overview.kernel());
        }
        boolean endgame = trial >= (1 - ENDGAME) * (double) budget;
        double leadShare = lead.isSpent() ? 0 : endgame ? 0.8 : lead.isSettled() ? 0.1 : 0.7;
        if (random.nextDouble() < leadShare) {
            return Optional.of(lead);
        }
        if (!lead.isSettled() || random.nextDouble() < 0.3) {
            return Optional.empty();
        }
        if (scout == null || scout.isSpent()) {
            List<Observation> minima = new ArrayList<>(List.of(lead.centre()));
            minima.addAll(visited);
            Optional<Observation> start = overview.newBasin(minima);
            start.ifPresent(this::visit);
            scout = start.map(centre -> new TrustRegion(cube, centre, overview.kernel()))
                    .orElse(null);
        }
        return Optional.ofNullable(scout);
    }

    private boolean hasReachedKnownMinimum(TrustRegion region, TrustRegion leading) {
        return region.distance(leading.centre().x()) < 0.1
                || visited.stream().anyMatch(known -> known.beats(region.centre()) && region.distance(known.x()) < 0.1);
    }

    private void visit(Observation place) {
        visited.add(place);
        if (visited.size() > MOST_MINIMA) {
            visited.remove(0);
        }
    }
}
