package io.github.camelmpi.component;

import io.github.camelmpi.component.exchange.ResultCollector;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;

/** {@code mpi:all}: every rank runs the task on the body. */
class AllProducer extends MpiProducer<List<Outcome>> {

    AllProducer(TaskBinding binding) {
        super(binding);
    }

    GroupRun run(Exchange exchange) {
        return binding.world().all(binding.spec(exchange), TaskBinding.input(exchange));
    }

    /** Every rank's outcome, or the first cause if one failed. Cancelling the future cancels the run. */
    @Override
    public CompletableFuture<List<Outcome>> start(Exchange exchange, PendingExchange<?> pending) {
        GroupRun run = run(exchange);
        CompletableFuture<List<Outcome>> outcomes = CompletableFuture.allOf(
                        run.outcomes().toArray(CompletableFuture<?>[]::new))
                .thenCompose(ended -> run.results())
                .thenApply(results ->
                        run.outcomes().stream().map(CompletableFuture::join).toList());
        outcomes.whenComplete((result, error) -> {
            if (outcomes.isCancelled()) {
                run.results().cancel(true);
            }
        });
        return outcomes;
    }

    /** Makes the body the ranks' results, or their reduction. Where ranks send the same header, the first one's counts. */
    @Override
    public void finish(Exchange exchange, List<Outcome> outcomes) {
        ResultCollector collector = new ResultCollector(binding.results(exchange));
        outcomes.forEach(collector::add);
        exchange.getMessage().setBody(collector.body());
        exchange.getMessage().setHeader(MpiHeaders.SIZE, outcomes.size());
        for (int place = outcomes.size() - 1; place >= 0; place--) {
            binding.copyHeaders(outcomes.get(place), exchange);
        }
    }
}
