package io.github.camelmpi.collective;

import static java.util.Collections.singletonList;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.InPlaceCollectives;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.collective.movement.ExpertRouting;
import io.github.camelmpi.collective.movement.MovementPattern;
import io.github.camelmpi.collective.movement.ValueMovement;
import io.github.camelmpi.collective.reduction.ReductionScope;
import io.github.camelmpi.collective.reduction.ValueReduction;
import io.github.camelmpi.wire.payload.Payloads;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A group's operations on values. */
record GroupCommunicator(CollectiveSession session, ProcessGroup group) implements Communicator {

    /** Commits every member to a call that blocks inside MPI. */
    void commit(String call) {
        session.runInOrder(() -> {
            group.agree(call);
            group.commit(call);
        });
    }

    @Override
    public int rank() {
        return group.rank();
    }

    @Override
    public int size() {
        return group.size();
    }

    @Override
    public List<Integer> members() {
        return group.members();
    }

    @Override
    public void barrier() {
        session.runInOrder(() -> group.agree("barrier"));
    }

    @Override
    public <T> T broadcast(@Nullable T value, int root, Class<T> type) {
        return move(() -> MovementPattern.broadcast(group, root, name(type)), singletonList(value), type)
                .get(0);
    }

    @Override
    public <T> List<T> gather(@Nullable T value, int root, Class<T> type) {
        return move(() -> MovementPattern.gather(group, root, name(type)), singletonList(value), type);
    }

    @Override
    public <T> List<T> allGather(@Nullable T value, Class<T> type) {
        return move(() -> MovementPattern.allGather("allGather of " + name(type)), singletonList(value), type);
    }

    @Override
    public <T> T scatter(@Nullable List<? extends T> shares, int root, Class<T> type) {
        return move(() -> MovementPattern.scatter(group, root, name(type)), shares, type)
                .get(0);
    }

    @Override
    public <T> List<T> allToAll(List<? extends T> shares, Class<T> type) {
        return move(() -> MovementPattern.allToAll("allToAll of " + name(type)), shares, type);
    }

    @Override
    public <T> @Nullable T reduce(T value, Reduction<T> reduction, int root) {
        return combine(() -> ReductionScope.reduce(group, root), reduction, value)
                .orElse(null);
    }

    @Override
    public <T> T allReduce(T value, Reduction<T> reduction) {
        return combine(() -> ReductionScope.ALL_REDUCE, reduction, value).orElseThrow();
    }

    @Override
    public <T> T scan(T value, Reduction<T> reduction) {
        return combine(() -> ReductionScope.SCAN, reduction, value).orElseThrow();
    }

    @Override
    public <T> T exclusiveScan(T value, Reduction<T> reduction, T first) {
        return combine(() -> ReductionScope.EXCLUSIVE_SCAN, reduction, value).orElse(first);
    }

    @Override
    @SuppressWarnings("unchecked") // an array of the same class
    public <A> A concatenate(A matrix, int rows) {
        return (A) session.inOrder(() -> ValueMovement.concatenate(group, matrix, rows));
    }

    @Override
    @SuppressWarnings("unchecked") // an array of the same class
    public <A> A globalScatter(A rows, int width, int[] localCount, int[] globalCount) {
        return (A) session.inOrder(() ->
                ExpertRouting.scatter(group, width, localCount, globalCount).move(rows));
    }

    @Override
    @SuppressWarnings("unchecked") // an array of the same class
    public <A> A globalGather(A rows, int width, int[] localCount, int[] globalCount) {
        return (A) session.inOrder(() ->
                ExpertRouting.gather(group, width, localCount, globalCount).move(rows));
    }

    @Override
    public void send(@Nullable Object value, int destination, int tag) {
        session.exitOnFailure(() -> {
            group.checkMember("destination", destination);
            group.send(
                    destination, "tag " + tag, "send to " + destination + " with tag " + tag, Payloads.encode(value));
            return destination;
        });
    }

    @Override
    public <T> T receive(int source, int tag, Class<T> type) {
        return session.inOrder(() -> {
            group.checkMember("source", source);
            return ValueMovement.decode(
                    group.receive(source, "tag " + tag, "receive from " + source + " with tag " + tag), type);
        });
    }

    @Override
    public InPlaceCollectives inPlace() {
        return new BufferCollectives(session, group);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> async(Function<Communicator, T> operations) {
        return session.submit(() -> operations.apply(this));
    }

    private <T> Optional<T> combine(Supplier<ReductionScope> scope, Reduction<T> reduction, T value) {
        return session.inOrder(() -> Optional.ofNullable(ValueReduction.run(group, scope.get(), reduction, value)));
    }

    private <T> List<T> move(Supplier<MovementPattern> pattern, @Nullable List<?> values, Class<T> type) {
        return session.inOrder(
                () -> ValueMovement.move(group, pattern.get(), values == null ? List.of() : values, type));
    }

    private static String name(Class<?> type) {
        return type.getSimpleName();
    }
}
