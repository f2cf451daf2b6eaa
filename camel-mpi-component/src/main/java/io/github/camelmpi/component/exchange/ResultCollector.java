package io.github.camelmpi.component.exchange;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the outcomes of one exchange into its body. */
public abstract sealed class ResultCollector {

    private final ResultBinding results;
    private long count;
    private long failures;

    private ResultCollector(ResultBinding results) {
        this.results = results;
    }

    /** The order in which it must be given the outcomes. */
    public abstract Scatter.Order order();

    public abstract Object body();

    abstract void put(long index, @Nullable Object element);

    /** Throws the outcome's failure, if the endpoint fails fast. */
    public final void add(Outcome outcome) {
        Object element = results.of(outcome);
        put(outcome.index(), element);
        count++;
        if (element instanceof Outcome.Failure) {
            failures++;
        }
    }

    public final long count() {
        return count;
    }

    public final long failures() {
        return failures;
    }

    /** Takes outcomes as they finish, so that a slow task hides no failure and stalls no intake. */
    static final class IntoList extends ResultCollector {

        private final List<@Nullable Object> elements = new PagedList();

        IntoList(ResultBinding results) {
            super(results);
        }

        @Override
        public Scatter.Order order() {
            return Scatter.Order.COMPLETION;
        }

        @Override
        void put(long index, @Nullable Object element) {
            int place = Math.toIntExact(index);
            while (elements.size() < place) {
                elements.add(null);
            }
            if (place == elements.size()) {
                elements.add(element);
            } else {
                elements.set(place, element);
            }
        }

        @Override
        public Object body() {
            return elements;
        }
    }

    /** Holds one value, however many there are. */
    static final class Folding extends ResultCollector {

        private final Reduction<Object> reduction;
        private @Nullable Object combined;

        Folding(ResultBinding results, Reduction<Object> reduction) {
            super(results);
            this.reduction = reduction;
        }

        @Override
        public Scatter.Order order() {
            return Scatter.Order.INPUT;
        }

        @Override
        void put(long index, @Nullable Object element) {
            if (element == null) {
                throw new InvalidInputException("cannot reduce result " + index + ", which is null");
            }
            combined = combined == null ? element : reduction.combine(combined, element);
        }

        @Override
        public Object body() {
            if (combined == null) {
                throw new InvalidInputException("there are no results to reduce, as the body has no elements");
            }
            return reduction.finish(combined, count());
        }
    }
}
