package io.github.camelmpi.component;

import io.github.camelmpi.campaign.Campaign;
import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * How an endpoint's scatters begin: afresh, or from what a folder holds.
 *
 * @param out null for a scatter that keeps nothing
 */
record ScatterOptions(
        @Nullable PathOption out,
        boolean retryFailed,
        @Nullable Integer maxFailures) {
    /** Begins one scatter. It may wait for its folder. */
    @FunctionalInterface
    interface Start {
        Scatter with(BodyElements elements, Scatter.Order order) throws InterruptedException;
    }

    /** Takes what it needs from the exchange, on the route's thread. */
    Start prepare(TaskBinding binding, Exchange exchange) {
        World world = binding.world();
        TaskSpec spec = binding.spec(exchange);
        TaskSpec task = maxFailures == null ? spec : spec.withMaxFailures(maxFailures);
        if (out == null) {
            return (elements, order) -> world.scatter(task, elements, order);
        }
        Path folder = out.of(exchange);
        return (elements, order) -> Campaign.start(
                world, task, elements, new Campaign.Options(folder, order, retryFailed, elements.knownSize()));
    }
}
