package io.github.camelmpi.component.exchange;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the outcomes of one exchange into its body: a list, or with a reduction only the running value. */
public final class ResultCollector {

    private final ResultBinding results;
    private final List<@Nullable Object> elements = new PagedList();
    private @Nullable Object combined;
    private long count;
    private long failures;

    public ResultCollector(ResultBinding results) {
        this.results = results;
    }

    /** A list takes outcomes as they finish, so that a slow task hides no failure and stalls no intake. */
    public Scatter.Order order() {
        return results.reduction() == null ? Scatter.Order.COMPLETION : Scatter.Order.INPUT;
    }

    /** Takes the next outcome, and any more that are at hand. Throws a failure, if the endpoint fails fast. */
    public void addNext(Scatter scatter) {
        add(scatter.next());
        if (results.failFast()) {
            scatter.takeValues((value, index) -> add(index, results.bind(value)));
        }
    }

    public void add(Outcome outcome) {
        add(outcome.index(), results.of(outcome));
    }

    private void add(long index, @Nullable Object element) {
        Reduction<Object> reduction = results.reduction();
        if (reduction == null) {
            put(Math.toIntExact(index), element);
        } else if (element == null) {
            throw new InvalidInputException("cannot reduce result " + index + ", which is null");
        } else {
            combined = combined == null ? element : reduction.combine(combined, element);
        }
        count++;
        if (element instanceof Outcome.Failure) {
            failures++;
        }
    }

    private void put(int index, @Nullable Object element) {
        while (elements.size() < index) {
            elements.add(null);
        }
        if (index == elements.size()) {
            elements.add(element);
        } else {
            elements.set(index, element);
        }
    }

    public Object body() {
        Reduction<Object> reduction = results.reduction();
        if (reduction == null) {
            return elements;
        }
        if (combined == null) {
            throw new InvalidInputException("there are no results to reduce, as the body has no elements");
        }
        return reduction.finish(combined, count);
    }

    public long count() {
        return count;
    }

    public long failures() {
        return failures;
    }
}
