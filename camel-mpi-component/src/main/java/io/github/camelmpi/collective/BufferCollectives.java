package io.github.camelmpi.collective;

import io.github.camelmpi.api.InPlaceCollectives;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator's operations on buffers. */
final class BufferCollectives implements InPlaceCollectives {

    private final Group group;

    BufferCollectives(Group group) {
        this.group = group;
    }

    @Override
    public void broadcast(Buffer data, int root) {
        deliver(
                () -> Route.broadcast(group, root, Primitive.of(data) + "[" + data.remaining() + "]"),
                data,
                null,
                data);
    }

    @Override
    public void reduce(Buffer data, Reduction<?> reduction, int root) {
        combine(() -> Scope.reduce(group, root), reduction, data);
    }

    @Override
    public void allReduce(Buffer data, Reduction<?> reduction) {
        combine(() -> Scope.ALL_REDUCE, reduction, data);
    }

    @Override
    public void scan(Buffer data, Reduction<?> reduction) {
        combine(() -> Scope.SCAN, reduction, data);
    }

    @Override
    public <B extends Buffer> int[] gather(B share, B all, int root) {
        return deliver(() -> Route.gather(group, root, describe(share)), share, null, all);
    }

    @Override
    public <B extends Buffer> int[] allGather(B share, B all) {
        return deliver(() -> Route.allGather("allGather of " + describe(share)), share, null, all);
    }

    @Override
    public <B extends Buffer> int scatter(B all, int[] counts, B share, int root) {
        return deliver(() -> Route.scatter(group, root, describe(share)), all, counts, share)[root];
    }

    @Override
    public <B extends Buffer> int[] allToAll(B out, int[] counts, B in) {
        return deliver(() -> Route.allToAll("allToAll of " + describe(out)), out, counts, in);
    }

    @Override
    public <B extends Buffer> void globalScatter(B out, B in, int width, int[] localCount, int[] globalCount) {
        group.work()
                .inTurn(() -> ExpertRouting.scatter(group, width, localCount, globalCount)
                        .move(out, checkTarget(out, in)));
    }

    @Override
    public <B extends Buffer> void globalGather(B out, B in, int width, int[] localCount, int[] globalCount) {
        group.work()
                .inTurn(() -> ExpertRouting.gather(group, width, localCount, globalCount)
                        .move(out, checkTarget(out, in)));
    }

    @Override
    public void send(Buffer data, int destination, int tag) {
        group.work().inTurn(() -> transfer(data, group.rank(), destination, tag));
    }

    @Override
    public int receive(Buffer data, int source, int tag) {
        return group.work().inTurn(() -> transfer(data, source, group.rank(), tag));
    }

    private int transfer(Buffer data, int source, int destination, int tag) {
        group.checkMember("source", source);
        group.checkMember("destination", destination);
        if (source == destination) {
            throw new InvalidInputException("member " + source + " cannot transfer a buffer to itself");
        }
        String call =
                "the transfer of " + describe(data) + " from " + source + " to " + destination + " with tag " + tag;
        return deliver(group.pair(source, destination, tag), new Route(call, 0, 1, false), data, null, data)[0];
    }

    private void combine(Supplier<Scope> which, Reduction<?> reduction, Buffer data) {
        group.work().runInTurn(() -> {
            Kernel kernel = Kernel.of(reduction);
            if (kernel == null) {
                throw new InvalidInputException(
                        "only " + Reduction.names() + " work in place: give other reductions a value");
            }
            Scope scope = which.get();
            boolean written = scope.count(group.rank(), group.size()) > 0;
            BufferReduction.run(group, scope, kernel, written ? checkTarget(data, data) : data);
        });
    }

    private int[] deliver(Supplier<Route> route, Buffer out, int @Nullable [] counts, Buffer in) {
        return group.work().inTurn(() -> deliver(group, route.get(), out, counts, in));
    }

    private static int[] deliver(Group group, Route route, Buffer out, int @Nullable [] counts, Buffer in) {
        boolean sends = route.sends(group.rank());
        boolean written = route.receives(group.rank()) && !(sends && route.isBroadcast());
        Buffer source = sends ? out : in;
        Buffer target = written ? checkTarget(source, in) : source;
        Buffer[] parcels = sends ? parcels(group, route, out, counts) : new Buffer[0];
        Buffer[] arrived =
                Delivery.run(group, route, Primitive.of(source), parcels, lengths -> Delivery.cut(target, lengths));
        return Arrays.stream(arrived).mapToInt(Buffer::remaining).toArray();
    }

    private static Buffer[] parcels(Group group, Route route, Buffer out, int @Nullable [] counts) {
        if (!route.personal()) {
            return new Buffer[] {out};
        }
        if (counts == null || counts.length != group.size()) {
            throw new InvalidInputException(route.call() + " has the counts " + Arrays.toString(counts)
                    + ", expected one for each of " + group.size() + " members");
        }
        return Delivery.cut(out, counts);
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
