package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.world.Outcome;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;

/** {@code mpi:submit} with {@code fetch}: the task's result names a file, which is copied to the host and becomes the body. */
final class FetchingSubmitProducer extends MpiProducer<FetchingSubmitProducer.Fetched> {

    record Fetched(Outcome outcome, Path file, Path copy) {}

    private final PathOption destination;

    FetchingSubmitProducer(TaskBinding binding, PathOption destination) {
        super(binding);
        this.destination = destination;
    }

    @Override
    public CompletableFuture<Fetched> start(Exchange exchange, PendingExchange<?> pending) {
        Path copy = destination.of(exchange);
        CompletableFuture<Outcome> task = binding.world().submit(binding.spec(exchange), TaskBinding.input(exchange));
        CompletableFuture<Fetched> fetched =
                task.thenCompose(outcome -> binding.runtime().inBackground(() -> fetch(outcome, copy)));
        fetched.whenComplete((result, error) -> task.cancel(true));
        return fetched;
    }

    private Fetched fetch(Outcome outcome, Path copy) {
        if (!(outcome.get() instanceof String name) || name.isBlank()) {
            throw new InvalidInputException("with fetch, task " + task()
                    + " must return a file's path as text, but it returned " + outcome.get());
        }
        Path file = binding.world().pathOnRanks(Path.of(name));
        try (FetchedFile fetched = new FetchedFile(copy)) {
            fetched.fetch(binding.world(), file);
            fetched.publish(binding.world(), file);
        }
        return new Fetched(outcome, file, copy);
    }

    @Override
    public void finish(Exchange exchange, Fetched fetched) {
        SubmitProducer.describe(fetched.outcome(), exchange.getMessage());
        binding.copyHeaders(fetched.outcome(), exchange);
        exchange.getMessage().setHeader(MpiHeaders.FILE, fetched.file().toString());
        exchange.getMessage().setHeader(MpiHeaders.FETCHED, fetched.copy().toString());
        exchange.getMessage().setBody(fetched.copy().toFile());
    }
}
