package io.github.camelmpi.world.host;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.schedule.Receiver;
import io.github.camelmpi.world.schedule.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The futures of one task on every rank of a group. */
final class GroupSubmission implements Receiver {

    private final HostedWorld world;
    private final Executor completer;
    private final List<Integer> members;
    private final long bytes;
    private final @Nullable Outcome[] answers;
    private final GroupRun run;

    private GroupSubmission(HostedWorld world, List<Integer> members, long bytes, Executor completer) {
        this.world = world;
        this.members = members;
        this.bytes = bytes;
        this.completer = completer;
        answers = new Outcome[members.size()];
        run = new GroupRun(
                Stream.generate(CompletableFuture<Outcome>::new)
                        .limit(members.size())
                        .toList(),
                new CompletableFuture<>());
    }

    static GroupRun start(HostedWorld world, Desk.Route route, List<Slice> inputs, Executor completer) {
        long bytes = inputs.stream().distinct().mapToLong(Slice::length).sum();
        GroupSubmission submission = new GroupSubmission(world, route.lane().members(), bytes, completer);
        Ticket ticket = Ticket.everywhere(route.order(), route.lane(), submission, inputs);
        List<CompletableFuture<?>> futures = new ArrayList<>(submission.run.outcomes());
        futures.add(submission.run.results());
        CompletableFuture<Void> cancelled = new CompletableFuture<>();
        cancelled.thenRun(() -> {
            futures.forEach(future -> future.cancel(true));
            world.cancel(ticket);
        });
        futures.forEach(future -> future.whenComplete((value, failure) -> {
            if (future.isCancelled()) {
                cancelled.complete(null);
            }
        }));
        world.admit(ticket, bytes, submission);
        return submission.run;
    }

    @Override
    public void memberSettled(Outcome outcome) {
        int place = (int) outcome.index();
        answers[place] = outcome;
        HostedWorld.deliver(completer, () -> run.outcomes().get(place).complete(outcome));
    }

    @Override
    public void settled(Ticket ticket, Outcome verdict, int resultBytes) {
        world.release(bytes);
        HostedWorld.deliver(completer, () -> finish(verdict));
    }

    private void finish(Outcome verdict) {
        List<@Nullable Object> results = new ArrayList<>(answers.length);
        for (int place = 0; place < answers.length; place++) {
            Outcome answer = answers[place];
            if (answer == null && verdict instanceof Outcome.Failure failure) {
                answer = new Outcome.Failure(place, members.get(place), "", failure.attempt(), 0, failure.error());
            }
            run.outcomes().get(place).complete(answer);
            results.add(answer instanceof Outcome.Success success ? success.value() : null);
        }
        if (verdict instanceof Outcome.Failure failure) {
            run.results().completeExceptionally(failure.error());
        } else {
            run.results().complete(results);
        }
    }
}
