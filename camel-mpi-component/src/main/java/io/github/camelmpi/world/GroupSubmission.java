package io.github.camelmpi.world;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskOwner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The futures of one task on every rank of a group. */
final class GroupSubmission implements TaskOwner {

    private final HostedWorld world;
    private final Executor completer;
    private final String name;
    private final int size;

    /** The ranks, if it is known beforehand in which job it runs. */
    private final @Nullable List<Integer> members;

    private final long bytes;
    private final GroupRun run;

    /** Each member's answer, by its place, while it is decoded. Unlike the run's futures, callers cannot touch these. */
    private final Map<Long, CompletableFuture<Outcome>> answers = new HashMap<>();

    private GroupSubmission(HostedWorld world, TaskPreparer.Prepared prepared, long bytes, Executor completer) {
        this.world = world;
        this.bytes = bytes;
        this.completer = completer;
        name = prepared.spec().name();
        size = prepared.ranks();
        members = size == prepared.queue().members().size() ? prepared.queue().members() : null;
        run = new GroupRun(
                Stream.generate(CompletableFuture<Outcome>::new).limit(size).toList(), new CompletableFuture<>());
    }

    static GroupRun start(HostedWorld world, TaskPreparer.Prepared prepared, List<Slice> inputs, Executor completer) {
        long bytes = inputs.stream().distinct().mapToLong(Slice::length).sum();
        GroupSubmission submission = new GroupSubmission(world, prepared, bytes, completer);
        ScheduledTask task = ScheduledTask.onAllRanks(prepared.definition(), prepared.queue(), submission, inputs)
                .forExchange(prepared.spec().exchangeId().orElse(null));
        List<CompletableFuture<?>> futures = new ArrayList<>(submission.run.outcomes());
        futures.add(submission.run.results());
        CompletableFuture<Void> cancelled = new CompletableFuture<>();
        cancelled.thenRun(() -> {
            futures.forEach(future -> future.cancel(true));
            world.cancel(task);
        });
        futures.forEach(future -> future.whenComplete((value, failure) -> {
            if (future.isCancelled()) {
                cancelled.complete(null);
            }
        }));
        world.admit(task, bytes, submission);
        return submission.run;
    }

    @Override
    public void memberFinished(Completion completion) {
        CompletableFuture<Outcome> answer = new CompletableFuture<>();
        answers.put(completion.index(), answer);
        HostedWorld.deliver(completer, () -> {
            answer.complete(OutcomeDecoder.decodeUncounted(name, completion));
            run.outcomes().get((int) completion.index()).complete(answer.join());
        });
    }

    @Override
    public void finished(ScheduledTask task, Completion verdict) {
        world.release(bytes);
        HostedWorld.deliver(completer, () -> finish(verdict));
    }

    private void finish(Completion verdict) {
        MpiException error = null;
        int attempt = 1;
        if (!verdict.succeeded() && world.decoder.decode(name, verdict) instanceof Outcome.Failure failure) {
            error = failure.error();
            attempt = failure.attempt();
        }
        List<@Nullable Object> results = new ArrayList<>(size);
        for (int place = 0; place < size; place++) {
            CompletableFuture<Outcome> answer = answers.get((long) place);
            Outcome outcome = answer != null
                    ? answer.join()
                    : new Outcome.Failure(
                            place, members == null ? -1 : members.get(place), "", attempt, 0, requireNonNull(error));
            run.outcomes().get(place).complete(outcome);
            if (outcome instanceof Outcome.Success success) {
                results.add(success.value());
            } else if (error == null && outcome instanceof Outcome.Failure undecodable) {
                error = undecodable.error();
            }
        }
        if (error != null) {
            run.results().completeExceptionally(error);
        } else {
            run.results().complete(results);
        }
    }
}
