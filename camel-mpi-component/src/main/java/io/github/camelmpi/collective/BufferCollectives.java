package io.github.camelmpi.collective;

import io.github.camelmpi.api.InPlaceCollectives;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.collective.movement.BufferMovement;
import io.github.camelmpi.collective.movement.ExpertRouting;
import io.github.camelmpi.collective.movement.MovementPattern;
import io.github.camelmpi.collective.reduction.BufferReduction;
import io.github.camelmpi.collective.reduction.BuiltInOperator;
import io.github.camelmpi.collective.reduction.ReductionScope;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator's operations on buffers. */
record BufferCollectives(CollectiveSession session, ProcessGroup group) implements InPlaceCollectives {

    @Override
    public void broadcast(Buffer data, int root) {
        deliver(
                () -> MovementPattern.broadcast(group, root, Primitive.of(data) + "[" + data.remaining() + "]"),
                data,
                null,
                data);
    }

    @Override
    public void reduce(Buffer data, Reduction<?> reduction, int root) {
        combine(() -> ReductionScope.reduce(group, root), reduction, data);
    }

    @Override
    public void allReduce(Buffer data, Reduction<?> reduction) {
        combine(() -> ReductionScope.ALL_REDUCE, reduction, data);
    }

    @Override
    public void scan(Buffer data, Reduction<?> reduction) {
        combine(() -> ReductionScope.SCAN, reduction, data);
    }

    @Override
    public <B extends Buffer> int[] gather(B share, B all, int root) {
        return deliver(() -> MovementPattern.gather(group, root, describe(share)), share, null, all);
    }

    @Override
    public <B extends Buffer> int[] allGather(B share, B all) {
        return deliver(() -> MovementPattern.allGather("allGather of " + describe(share)), share, null, all);
    }

    @Override
    public <B extends Buffer> int scatter(B all, int[] counts, B share, int root) {
        return deliver(() -> MovementPattern.scatter(group, root, describe(share)), all, counts, share)[root];
    }

    @Override
    public <B extends Buffer> int[] allToAll(B out, int[] counts, B in) {
        return deliver(() -> MovementPattern.allToAll("allToAll of " + describe(out)), out, counts, in);
    }

    @Override
    public <B extends Buffer> void globalScatter(B out, B in, int width, int[] localCount, int[] globalCount) {
        session.inOrder(() ->
                ExpertRouting.scatter(group, width, localCount, globalCount).move(out, checkTarget(out, in)));
    }

    @Override
    public <B extends Buffer> void globalGather(B out, B in, int width, int[] localCount, int[] globalCount) {
        session.inOrder(() ->
                ExpertRouting.gather(group, width, localCount, globalCount).move(out, checkTarget(out, in)));
    }

    @Override
    public void send(Buffer data, int destination, int tag) {
        session.inOrder(() -> transfer(data, group.rank(), destination, tag));
    }

    @Override
    public int receive(Buffer data, int source, int tag) {
        return session.inOrder(() -> transfer(data, source, group.rank(), tag));
    }

    private int transfer(Buffer data, int source, int destination, int tag) {
        group.checkMember("source", source);
        group.checkMember("destination", destination);
        if (source == destination) {
            throw new InvalidInputException("member " + source + " cannot transfer a buffer to itself");
        }
        String call =
                "the transfer of " + describe(data) + " from " + source + " to " + destination + " with tag " + tag;
        ProcessGroup pair = group.pair(source, destination, tag);
        return deliver(pair, new MovementPattern(call, 0, 1, false), data, null, data)[0];
    }

    private void combine(Supplier<ReductionScope> which, Reduction<?> reduction, Buffer data) {
        session.runInOrder(() -> {
            BuiltInOperator operator = BuiltInOperator.of(reduction);
            if (operator == null) {
                throw new InvalidInputException(
                        "only " + Reduction.names() + " work in place: give other reductions a value");
            }
            ReductionScope scope = which.get();
            boolean written = scope.count(group.rank(), group.size()) > 0;
            BufferReduction.run(group, scope, operator, written ? checkTarget(data, data) : data);
        });
    }

    private int[] deliver(Supplier<MovementPattern> pattern, Buffer out, int @Nullable [] counts, Buffer in) {
        return session.inOrder(() -> deliver(group, pattern.get(), out, counts, in));
    }

    private static int[] deliver(
            ProcessGroup group, MovementPattern pattern, Buffer out, int @Nullable [] counts, Buffer in) {
        boolean sends = pattern.sends(group.rank());
        boolean written = pattern.receives(group.rank()) && !(sends && pattern.isBroadcast());
        Buffer source = sends ? out : in;
        Buffer target = written ? checkTarget(source, in) : source;
        Buffer[] blocks = sends ? blocks(group, pattern, out, counts) : new Buffer[0];
        Buffer[] arrived = new BufferMovement(group, pattern, Primitive.of(source), blocks)
                .run(lengths -> BufferMovement.cut(target, lengths));
        return Arrays.stream(arrived).mapToInt(Buffer::remaining).toArray();
    }

    private static Buffer[] blocks(ProcessGroup group, MovementPattern pattern, Buffer out, int @Nullable [] counts) {
        if (!pattern.personalized()) {
            return new Buffer[] {out};
        }
        if (counts == null || counts.length != group.size()) {
            throw new InvalidInputException(pattern.call() + " has the counts " + Arrays.toString(counts)
                    + ", expected one for each of " + group.size() + " members");
        }
        return BufferMovement.cut(out, counts);
    }

    /** MPI would write into a read-only buffer without a word. */
    private static Buffer checkTarget(Buffer out, Buffer in) {
        if (in.isReadOnly()) {
            throw new InvalidInputException("the buffer for the result is read-only");
        }
        if (Primitive.of(in) != Primitive.of(out)) {
            throw new InvalidInputException("cannot receive " + describe(out) + " into " + describe(in));
        }
        return in;
    }

    private static String describe(Buffer data) {
        return Primitive.of(data) + "[]";
    }
}
