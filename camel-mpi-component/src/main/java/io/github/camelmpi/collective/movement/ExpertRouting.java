package io.github.camelmpi.collective.movement;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.Primitive;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Global scatter and gather: one all-to-all for each expert, between two orders of the same blocks of rows. */
public final class ExpertRouting {

    /** Where the block for each member and expert lies, in elements, at index {@code member * experts + expert}. */
    private record Layout(String counts, int[] offsets, int[] lengths, int total) {}

    private final ProcessGroup group;
    private final String name;
    private final int width;
    private final int experts;
    private final Layout from;
    private final Layout to;

    private ExpertRouting(ProcessGroup group, boolean scatters, int width, int[] localCount, int[] globalCount) {
        this.group = group;
        this.name = scatters ? "globalScatter" : "globalGather";
        this.width = width;
        this.experts = localCount.length / group.size();
        if (experts == 0 || localCount.length != experts * group.size() || globalCount.length != localCount.length) {
            throw new InvalidInputException(name + " has " + localCount.length + " local and " + globalCount.length
                    + " global counts, expected one of each for every expert of all " + group.size() + " members");
        }
        if (width < 1) {
            throw new InvalidInputException("the width of " + name + " is " + width + ", expected 1 or more");
        }
        Layout byRank = layout("localCount", localCount, false);
        Layout byExpert = layout("globalCount", globalCount, true);
        this.from = scatters ? byRank : byExpert;
        this.to = scatters ? byExpert : byRank;
    }

    public static ExpertRouting scatter(ProcessGroup group, int width, int[] localCount, int[] globalCount) {
        return new ExpertRouting(group, true, width, localCount, globalCount);
    }

    public static ExpertRouting gather(ProcessGroup group, int width, int[] localCount, int[] globalCount) {
        return new ExpertRouting(group, false, width, localCount, globalCount);
    }

    /** Returns a new array of the rows' type. */
    public Object move(Object rows) {
        Class<?> element = ValueMovement.elementType(rows, name);
        Object result = Array.newInstance(element, to.total());
        Primitive type = Primitive.of(element);
        if (type != null) {
            move(type.wrap(rows), type.wrap(result));
            return result;
        }
        checkInput(Array.getLength(rows));
        for (int expert = 0; expert < experts; expert++) {
            List<Object> shares = new ArrayList<>();
            for (int block = expert; block < from.lengths().length; block += experts) {
                Object share = Array.newInstance(element, from.lengths()[block]);
                System.arraycopy(rows, from.offsets()[block], share, 0, from.lengths()[block]);
                shares.add(share);
            }
            List<?> arrived = ValueMovement.move(group, pattern(element), shares, rows.getClass());
            checkArrivals(expert, arrived.stream().mapToInt(Array::getLength).toArray());
            for (int member = 0; member < group.size(); member++) {
                int block = member * experts + expert;
                System.arraycopy(arrived.get(member), 0, result, to.offsets()[block], to.lengths()[block]);
            }
        }
        return result;
    }

    /** Returns {@code in}. */
    public Buffer move(Buffer out, Buffer in) {
        checkInput(out.remaining());
        if (in.remaining() < to.total()) {
            throw new InvalidInputException(
                    name + " brings " + to.total() + " elements, but the buffer has room for " + in.remaining());
        }
        Primitive type = Primitive.of(out);
        for (int next = 0; next < experts; next++) {
            int expert = next;
            new BufferMovement(group, pattern(type.type()), type, blocks(out, from, expert)).run(lengths -> {
                checkArrivals(expert, lengths);
                return blocks(in, to, expert);
            });
        }
        return in;
    }

    private MovementPattern pattern(Class<?> element) {
        return MovementPattern.allToAll(
                name + " of rows of " + element.getSimpleName() + "[" + width + "] to " + experts + " experts each");
    }

    private Buffer[] blocks(Buffer rows, Layout layout, int expert) {
        return IntStream.range(0, group.size())
                .map(member -> member * experts + expert)
                .mapToObj(block -> BulkTransfer.part(rows, layout.offsets()[block], layout.lengths()[block]))
                .toArray(Buffer[]::new);
    }

    private Layout layout(String which, int[] counts, boolean byExpert) {
        int[] offsets = new int[counts.length];
        int[] lengths = new int[counts.length];
        int total = 0;
        for (int i = 0; i < counts.length; i++) {
            int block = byExpert ? i % group.size() * experts + i / group.size() : i;
            if (counts[block] < 0) {
                throw new InvalidInputException(which + "[" + block + "] of " + name + " is " + counts[block]);
            }
            offsets[block] = total;
            total = BufferMovement.arrayLength(total + (long) counts[block] * width, name);
            lengths[block] = total - offsets[block];
        }
        return new Layout(which, offsets, lengths, total);
    }

    private void checkInput(int elements) {
        if (elements != from.total()) {
            throw new InvalidInputException(name + " was given " + elements + " elements, but " + from.counts()
                    + " adds up to " + from.total() / width + " rows of " + width);
        }
    }

    private void checkArrivals(int expert, int[] lengths) {
        for (int member = 0; member < lengths.length; member++) {
            int block = member * experts + expert;
            if (lengths[member] != to.lengths()[block]) {
                throw new InvalidInputException(name + " brings " + lengths[member] / width + " rows from member "
                        + member + ", but " + to.counts() + "[" + block + "] of member " + group.rank() + " is "
                        + to.lengths()[block] / width);
            }
        }
    }
}
