package io.github.camelmpi.sweep.search;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.search.common.UntriedPoints;
import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.SolverProvider;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * Runs a solver, and keeps the promises that hold for all of them: no point is given out twice or against a requirement, a space that runs
 * out ends the search, and the user's own points come first. Not thread-safe.
 *
 * <p>To resume, start with the same seed, {@link #tell} the finished trials in the order in which they ended, and
 * {@link #claim} those that will be run again.
 */
public final class Search {

    private record TriedView(SearchSpace space, Set<Point> taken, Collection<Point> inFlight) implements Tried {
        @Override
        public boolean contains(Point point) {
            return taken.contains(point) || !space.allows(point);
        }
    }

    /** How often a solver may repeat itself in one ask before another point stands in. */
    private static final int MOST_REPEATS = 16;

    /** The same for points that break a requirement, which a solver that draws at random cannot help. */
    private static final int MOST_REFUSALS = 2000;

    private final Solver solver;
    private final UntriedPoints untried;
    private final Queue<Point> first = new ArrayDeque<>();
    private final Set<Point> taken = new HashSet<>();
    private final Set<Point> inFlight = new LinkedHashSet<>();
    private final Tried tried;
    private final long size;

    /** Points that this solver did not propose. It may yet, as a seed replays its sequence, and that is no fault. */
    private final Set<Point> foreign = new HashSet<>();

    /**
     * @param budget the number of trials in all, or {@link Long#MAX_VALUE}. Solvers plan by it; the caller keeps to it.
     * @throws InvalidInputException if the solver cannot search this space
     */
    public Search(SolverProvider provider, SearchSpace space, long seed, long budget) {

        this.size = space.size();
        this.tried = new TriedView(space, taken, Collections.unmodifiableSet(inFlight));
        this.solver = provider.create(space, seed, budget);
        this.untried = new UntriedPoints(space, Randomness.generator(~seed));
    }

    /** Puts a point ahead of the solver's. It is skipped if it has been tried by the time its turn comes. */
    public void tryFirst(Point point) {
        first.add(point);
    }

    /** A point that was never given out, now in flight; or nothing, for good, if the space or the solver has run out. */
    public Optional<Point> ask() {
        for (Point point = first.poll(); point != null; point = first.poll()) {
            if (!taken.contains(point)) {
                claim(point);
                return Optional.of(point);
            }
        }
        Optional<Point> next = taken.size() >= size ? Optional.empty() : propose();
        next.ifPresent(point -> {
            taken.add(point);
            inFlight.add(point);
        });
        return next;
    }

    /** Marks a point as in flight although it did not come from {@link #ask}. */
    public void claim(Point point) {
        take(point);
        inFlight.add(point);
    }

    /**
     * Records a finished trial, whether or not it came from {@link #ask}.
     *
     * @param loss lower is better; NaN or an infinity for a trial that failed
     */
    public void tell(Point point, double loss) {
        tell(point, Evaluation.of(loss));
    }

    public void tell(Point point, Evaluation evaluation) {
        take(point);
        inFlight.remove(point);
        solver.tell(point, evaluation);
    }

    private void take(Point point) {
        if (taken.add(point)) {
            foreign.add(point);
        }
    }

    private Optional<Point> propose() {
        int repeats = 0;
        int refusals = 0;
        while (true) {
            Optional<Point> proposal = solver.ask(tried);
            if (proposal.isEmpty() || !tried.contains(proposal.get())) {
                return proposal;
            }
            if (taken.contains(proposal.get())
                    ? !foreign.remove(proposal.get()) && ++repeats > MOST_REPEATS
                    : ++refusals > MOST_REFUSALS) {
                return untried.near(proposal.get(), tried);
            }
        }
    }
}
