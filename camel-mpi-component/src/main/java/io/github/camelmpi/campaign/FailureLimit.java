package io.github.camelmpi.campaign;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import org.jspecify.annotations.Nullable;

/** A scatter that is cancelled, and throws, once so many of its tasks have failed. */
public final class FailureLimit implements Scatter {
    private final Scatter scatter;
    private final int limit;
    private int failures;

    private FailureLimit(Scatter scatter, int limit) {
        this.scatter = scatter;
        this.limit = limit;
    }

    /** @param limit null for none */
    public static Scatter around(Scatter scatter, @Nullable Integer limit) {
        return limit == null ? scatter : new FailureLimit(scatter, limit);
    }

    @Override
    public boolean hasNext() {
        if (failures >= limit) {
            close();
            throw new MpiException("stopped after " + failures + (failures == 1 ? " failure" : " failures")
                    + " (maxFailures, --max-failures)");
        }
        return scatter.hasNext();
    }

    @Override
    public Outcome next() {
        Outcome outcome = scatter.next();
        failures += outcome instanceof Outcome.Failure ? 1 : 0;
        return outcome;
    }

    @Override
    public void close() {
        scatter.close();
    }
}
