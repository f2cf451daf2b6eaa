package io.github.camelmpi.it.collective;

import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.transport.Primitive;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Data from a seed. Every member draws the data of all, so each can work out alone what it should get. */
final class Draw {

    record Vector(double x, double y, double z) {}

    record Dual(double value, double[] derivatives) {}

    record Tally(int count, float weight, long[] bins, Vector centre) {}

    record Named(String name, List<Integer> numbers) {}

    private final SplittableRandom common;
    private final SplittableRandom own;
    private final int size;
    final Primitive type;
    final int root;

    Draw(long seed, int rank, int size) {
        this.common = new SplittableRandom(seed);
        this.own = new SplittableRandom(seed + 1 + rank);
        this.size = size;
        this.type = pick(List.of(Primitive.values()));
        this.root = common.nextInt(size);
    }

    int below(int bound) {
        return common.nextInt(bound);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    <T> List<T> each(Supplier<T> draw) {
        return IntStream.range(0, size).mapToObj(member -> draw.get()).toList();
    }

    /** Empty, small enough to ride on the agreement, near that limit, or well past it. */
    int length() {
        return below(pick(List.of(1, 4, 4, 400, 2_000, 20_000)));
    }

    Reduction<Object> reduction() {
        boolean fraction = type == Primitive.FLOAT || type == Primitive.DOUBLE;
        List<String> names = new ArrayList<>(List.of("sum", "product", "min", "max"));
        names.addAll(fraction ? List.of("mean") : List.of("and", "or"));
        return Reduction.named(pick(names)).orElseThrow();
    }

    /** Of many magnitudes, so that the order of a sum shows in its bits. */
    double fraction() {
        return Math.scalb(common.nextDouble(-1, 1), below(20) - 10);
    }

    /** Integers are small enough for the product of five to fit a byte. */
    Object numbers(int length) {
        Object array = Array.newInstance(type.type(), length);
        for (int i = 0; i < length; i++) {
            switch (type) {
                case DOUBLE -> Array.setDouble(array, i, fraction());
                case FLOAT -> Array.setFloat(array, i, (float) fraction());
                default -> Array.setByte(array, i, (byte) (below(5) - 2));
            }
        }
        return array;
    }

    Object numbers() {
        return numbers(length());
    }

    Vector vector() {
        return new Vector(fraction(), fraction(), fraction());
    }

    Dual dual() {
        return new Dual(below(4), new double[] {fraction(), fraction()});
    }

    Tally tally() {
        return new Tally(below(1000), (float) fraction(), new long[] {below(9), 1L << 40}, vector());
    }

    String text() {
        return below(1000) + "é".repeat(length());
    }

    Named named() {
        return new Named(text(), IntStream.range(0, below(3)).boxed().toList());
    }

    /** The array's content in a buffer whose position is not 0, of a kind that differs from member to member. */
    Buffer buffer(Object array) {
        int length = Array.getLength(array);
        Buffer whole = switch (own.nextInt(3)) {
            case 0 -> type.wrap(Array.newInstance(type.type(), length + 3));
            case 1 -> type.view(ByteBuffer.allocateDirect((length + 3) * type.bytes()));
            default ->
                bigEndian(ByteBuffer.allocateDirect((length + 3) * type.bytes()).order(ByteOrder.BIG_ENDIAN));
        };
        return type.copy(type.wrap(array), whole.position(2).limit(2 + length));
    }

    Buffer room(int length) {
        return buffer(Array.newInstance(type.type(), length));
    }

    Object content(Buffer buffer) {
        return type.copy(buffer, type.wrap(Array.newInstance(type.type(), buffer.remaining())))
                .array();
    }

    Object joined(List<?> arrays) {
        Object all =
                Array.newInstance(type.type(), IntStream.of(lengths(arrays)).sum());
        int filled = 0;
        for (Object array : arrays) {
            System.arraycopy(array, 0, all, filled, Array.getLength(array));
            filled += Array.getLength(array);
        }
        return all;
    }

    static int[] lengths(List<?> arrays) {
        return arrays.stream().mapToInt(Array::getLength).toArray();
    }

    private Buffer bigEndian(ByteBuffer memory) {
        return switch (type) {
            case BYTE -> memory;
            case SHORT -> memory.asShortBuffer();
            case INT -> memory.asIntBuffer();
            case LONG -> memory.asLongBuffer();
            case FLOAT -> memory.asFloatBuffer();
            case DOUBLE -> memory.asDoubleBuffer();
        };
    }
}
