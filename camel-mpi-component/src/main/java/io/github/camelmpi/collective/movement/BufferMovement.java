package io.github.camelmpi.collective.movement;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Moves parcels along a route: every operation that does not compute. Each sender declares its parcels' lengths in
 * the agreement, and small parcels ride along, so that most calls end there.
 */
public final class BufferMovement {

    private final ProcessGroup group;
    private final MovementPattern route;
    private final Primitive type;
    private final Buffer[] parcels;
    private final ByteBuffer[] declarations;

    private BufferMovement(ProcessGroup group, MovementPattern route, Primitive type, Buffer[] parcels) {
        this.group = group;
        this.route = route;
        this.type = type;
        this.parcels = parcels;
        this.declarations = group.agree(route.call(), declare());
    }

    /**
     * Returns what arrived, by source.
     *
     * @param parcels this rank's; none if it does not send
     * @param landing given how much comes from each member, the buffers of just those lengths to put it in
     */
    public static Buffer[] run(
            ProcessGroup group,
            MovementPattern route,
            Primitive type,
            Buffer[] parcels,
            Function<int[], Buffer[]> landing) {
        return new BufferMovement(group, route, type, parcels).deliver(landing);
    }

    /** Consecutive parts of a buffer. A part that covers it is the buffer itself. */
    public static Buffer[] cut(Buffer whole, int[] lengths) {
        long total = 0;
        Buffer[] parts = new Buffer[lengths.length];
        for (int i = 0; i < parts.length; i++) {
            if (lengths[i] < 0) {
                throw new InvalidInputException("a count is negative: " + Arrays.toString(lengths));
            }
            parts[i] =
                    total == 0 && lengths[i] == whole.remaining() ? whole : BulkTransfer.part(whole, total, lengths[i]);
            total += lengths[i];
        }
        if (total > whole.remaining()) {
            throw new InvalidInputException(
                    "the counts add up to " + total + " elements, but the buffer has " + whole.remaining());
        }
        return parts;
    }

    /** A length that an array can have. */
    public static int arrayLength(long elements, String call) {
        if (elements > Integer.MAX_VALUE - 8) {
            throw new InvalidInputException(
                    call + " would give " + elements + " elements, more than an array holds: work in parts");
        }
        return (int) elements;
    }

    /** One byte that says whether the parcels ride along, their lengths, and then the parcels if they do. */
    private byte[] declare() {
        long bytes = 0;
        for (Buffer parcel : parcels) {
            bytes += (long) parcel.remaining() * type.bytes();
        }
        boolean riding = bytes
                <= (long) group.ridingBytes() * (route.source() == MovementPattern.ALL ? 1 : (group.size() + 1) / 2);
        ByteBuffer declaration = ByteBuffer.allocate(lengthAt(parcels.length) + (riding ? (int) bytes : 0));
        declaration.put((byte) (riding ? 1 : 0));
        for (Buffer parcel : parcels) {
            declaration.putInt(parcel.remaining());
        }
        Buffer content = type.view(declaration);
        for (int i = 0; riding && i < parcels.length; i++) {
            type.copy(parcels[i], content).position(content.position() + parcels[i].remaining());
        }
        return declaration.array();
    }

    private Buffer[] deliver(Function<int[], Buffer[]> landing) {
        int[] lengths = new int[group.size()];
        boolean inBulk = false;
        for (int source = 0; source < lengths.length; source++) {
            inBulk |= !rides(source);
            if (route.sends(source) && route.receives(group.rank())) {
                lengths[source] = declarations[source].getInt(lengthAt(route.parcelFor(group.rank())));
            }
        }
        Buffer[] arrived = landing.apply(lengths);
        for (int source = 0; source < lengths.length; source++) {
            if (lengths[source] == 0 || (source == group.rank() && isInPlace(arrived[source]))) {
                continue;
            }
            if (rides(source)) {
                type.copy(rider(source, lengths[source]), arrived[source]);
            } else if (source == group.rank()) {
                type.copy(parcels[route.parcelFor(source)], arrived[source]);
            }
        }
        if (inBulk) {
            group.bulk().reserve();
            group.commit(route.call());
            if (route.isBroadcast()) {
                downTree(arrived[route.source()]);
            } else {
                pairwise(arrived);
            }
        }
        return arrived;
    }

    @SuppressWarnings("ReferenceEquality") // equal content is not the same memory
    private boolean isInPlace(Buffer landing) {
        return landing == parcels[0];
    }

    private static int lengthAt(int parcel) {
        return 1 + parcel * Integer.BYTES;
    }

    private boolean rides(int source) {
        return declarations[source].get(0) == 1;
    }

    private Buffer rider(int source, int length) {
        ByteBuffer declaration = declarations[source];
        int before = 0;
        for (int parcel = 0; parcel < route.parcelFor(group.rank()); parcel++) {
            before += declaration.getInt(lengthAt(parcel));
        }
        return type.view(declaration.position(lengthAt(route.personal() ? group.size() : 1)))
                .slice(before, length);
    }

    private void pairwise(Buffer[] arrived) {
        Buffer nothing = arrived[0].slice(0, 0);
        group.exchange(
                to -> rides(group.rank()) || !route.receives(to) ? nothing : parcels[route.parcelFor(to)],
                from -> rides(from) ? nothing : arrived[from]);
    }

    /** A binomial tree: the members that have the data double at each step. */
    private void downTree(Buffer data) {
        int size = group.size();
        int position = (group.rank() + size - route.source()) % size;
        for (int holders = 1; holders < size; holders *= 2) {
            if (position < holders && position + holders < size) {
                group.bulk().send(data, group.inWorld((group.rank() + holders) % size));
            } else if (position >= holders && position < 2 * holders) {
                group.bulk().receive(data, group.inWorld((group.rank() + size - holders) % size));
            }
        }
    }
}
