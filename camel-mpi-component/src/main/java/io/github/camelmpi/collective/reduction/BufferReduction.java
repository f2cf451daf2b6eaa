package io.github.camelmpi.collective.reduction;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A built-in reduction in place. Every element is combined from left to right in rank order, so its bits depend on
 * neither the length of the data nor the transport.
 *
 * <p>Small data is sent inline, in the agreement. Large data goes window by window: each member collects one slice from all,
 * combines it and hands out the result, which moves each byte twice however many members there are.
 */
public final class BufferReduction {

    /** Large enough that the members seldom wait for each other, and small enough to stay in the cache. */
    private static final int SLICE_BYTES = 1 << 20;

    private final ProcessGroup group;
    private final ReductionScope scope;
    private final BuiltInOperator operator;
    private final Primitive type;
    private boolean fits = true;

    private BufferReduction(ProcessGroup group, ReductionScope scope, BuiltInOperator operator, Primitive type) {
        this.group = group;
        this.scope = scope;
        this.operator = operator;
        this.type = type;
    }

    /** Overwrites the data on the members that get a result. */
    public static void run(ProcessGroup group, ReductionScope scope, BuiltInOperator operator, Buffer data) {
        Primitive type = Primitive.of(data);
        operator.checkTakes(type);
        String call = scope.call(operator, type + "[" + data.remaining() + "]");
        BufferReduction reduction = new BufferReduction(group, scope, operator, type);
        if ((long) data.remaining() * type.bytes() <= group.inlineBytes()) {
            reduction.inline(call, data);
        } else {
            reduction.inBulk(call, data);
        }
        if (!reduction.fits) {
            throw new InvalidInputException(call + " overflows: use a wider type");
        }
    }

    private void inline(String call, Buffer data) {
        ByteBuffer own = ByteBuffer.allocate(Primitive.remainingBytes(data));
        type.copy(data, type.view(own));
        ByteBuffer[] all = group.agree(call, own.array());
        int count = countFor(group.rank());
        if (count > 0) {
            Buffer combined = type.view(all[0]);
            for (int member = 1; member < count; member++) {
                fits &= operator.combine(combined, type.view(all[member]), combined);
            }
            operator.finish(combined, count);
            type.copy(combined, data);
        }
    }

    private void inBulk(String call, Buffer data) {
        group.agree(call);
        if (group.size() == 1) {
            return;
        }
        group.bulk().reserve();
        group.commit(call);
        int longest = Math.min(SLICE_BYTES, BulkTransfer.CHUNK_BYTES / group.size()) / type.bytes();
        int window = longest * group.size();
        for (long done = 0; done < data.remaining(); done += window) {
            reduceWindow(BulkTransfer.part(data, done, window));
        }
        if (operator.canOverflow(type)) {
            fits = group.allSucceeded(call, fits);
        }
    }

    private void reduceWindow(Buffer window) {
        int size = group.size();
        int rank = group.rank();
        int length = (window.remaining() + size - 1) / size;
        Buffer[] slices = new Buffer[size];
        Arrays.setAll(slices, member -> BulkTransfer.part(window, (long) member * length, length));
        Buffer own = slices[rank];
        Buffer scratch = group.bulk().scratch(type);
        Buffer[] collected = new Buffer[size];
        Arrays.setAll(collected, member -> scratch.slice(member * length, own.remaining()));
        group.exchange(member -> slices[member], member -> collected[member]);

        Buffer nothing = own.slice(0, 0);
        IntFunction<Buffer> results = scope.isScan() ? combineEach(collected, own) : combineAll(collected, own);
        group.exchange(
                member -> countFor(member) > 0 ? results.apply(member) : nothing,
                member -> countFor(rank) > 0 ? slices[member] : nothing);
    }

    /** Combines into this rank's own slice where it may, which saves copying it in and out. */
    private IntFunction<Buffer> combineAll(Buffer[] collected, Buffer own) {
        int rank = group.rank();
        boolean direct = type.isNative(own) && countFor(rank) > 0;
        collected[rank] = direct ? own : type.copy(own, collected[rank]);
        Buffer combined = collected[0];
        for (int member = 1; member < collected.length; member++) {
            Buffer into = member >= rank ? collected[rank] : combined;
            fits &= operator.combine(combined, collected[member], into);
            combined = into;
        }
        operator.finish(combined, collected.length);
        if (!direct && countFor(rank) > 0) {
            type.copy(combined, own);
        }
        return member -> collected[rank];
    }

    private IntFunction<Buffer> combineEach(Buffer[] collected, Buffer own) {
        type.copy(own, collected[group.rank()]);
        int prefixes = countFor(collected.length - 1);
        for (int member = 1; member < prefixes; member++) {
            fits &= operator.combine(collected[member - 1], collected[member], collected[member]);
        }
        for (int member = 0; member < prefixes; member++) {
            operator.finish(collected[member], member + 1);
        }
        if (countFor(group.rank()) > 0) {
            type.copy(collected[countFor(group.rank()) - 1], own);
        }
        return member -> collected[countFor(member) - 1];
    }

    private int countFor(int member) {
        return scope.count(member, group.size());
    }
}
