package io.github.camelmpi.sweep.space;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Every point that some values on each axis make, once each. The last axis changes fastest, and an inactive one not at all. */
final class Combinations implements Iterator<Point> {

    private final ParameterList parameters;
    private final long[] counts;
    private final BiFunction<Integer, Long, @Nullable Object> values;
    private final long[] indices;
    private boolean ended;

    /** @param values gives an axis's value by its index, which is below that axis's count */
    Combinations(ParameterList parameters, long[] counts, BiFunction<Integer, Long, @Nullable Object> values) {
        this.parameters = parameters;
        this.counts = counts;
        this.values = values;
        indices = new long[counts.length];
    }

    @Override
    public boolean hasNext() {
        return !ended;
    }

    @Override
    public Point next() {
        if (ended) {
            throw new NoSuchElementException();
        }
        Point point = parameters.point(axis -> values.apply(axis, indices[axis]));
        for (int place = indices.length - 1; place >= 0; place--) {
            int axis = parameters.parentsFirst().get(place);
            if (point.has(parameters.get(axis).name()) && ++indices[axis] < counts[axis]) {
                return point;
            }
            indices[axis] = 0;
        }
        ended = true;
        return point;
    }
}
