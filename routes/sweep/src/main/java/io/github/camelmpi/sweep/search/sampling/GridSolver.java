package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every combination of the axes' grid values, the last axis changing fastest. */
public final class GridSolver implements Solver {

    private final SearchSpace space;
    private final List<List<@Nullable Object>> axes;
    private final long size;
    private long next;

    public GridSolver(SearchSpace space) {
        this.space = space;
        this.axes = space.parameters().stream().map(Parameter::grid).toList();
        this.size = space.gridSize();
    }

    @Override
    public Optional<Point> ask(Tried tried) {
        if (next == size) {
            return Optional.empty();
        }
        Map<String, @Nullable Object> values = new HashMap<>();
        long rest = next++;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            List<@Nullable Object> grid = axes.get(axis);
            values.put(space.parameters().get(axis).name(), grid.get((int) (rest % grid.size())));
            rest /= grid.size();
        }
        return Optional.of(space.point(values));
    }
}
