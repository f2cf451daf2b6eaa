package io.github.camelmpi.it.collective;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.InPlaceCollectives;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.it.collective.Draw.Dual;
import io.github.camelmpi.it.collective.Draw.Named;
import io.github.camelmpi.it.collective.Draw.Tally;
import io.github.camelmpi.it.collective.Draw.Vector;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One member's comparison of the collectives with what plain sequential code gives. */
final class Model {

    enum Family {
        MOVING_VALUES(Model::movingValues),
        MOVING_BUFFERS(Model::movingBuffers),
        REDUCING_NUMBERS(Model::reducingNumbers),
        REDUCING_RECORDS(Model::reducingRecords),
        USERS_REDUCTIONS(Model::usersReductions),
        CONCATENATION(Model::concatenation),
        EXPERT_ROUTING(Model::expertRouting),
        SEND_AND_RECEIVE(Model::sendAndReceive),
        FUTURES(Model::futures);

        final Consumer<Model> check;

        Family(Consumer<Model> check) {
            this.check = check;
        }
    }

    private final Communicator group;
    private final InPlaceCollectives inPlace;
    private final Draw draw;
    private final int rank;
    private final int size;
    private final int root;

    Model(Communicator group, long seed) {
        this.group = group;
        this.inPlace = group.inPlace();
        this.rank = group.rank();
        this.size = group.size();
        this.draw = new Draw(seed, rank, size);
        this.root = draw.root;
    }

    @SuppressWarnings("unchecked")
    private void movingValues() {
        moving((Class<Object>) draw.type.type().arrayType(), draw::numbers);
        moving(Named.class, () -> draw.below(5) == 0 ? null : draw.named());
        group.barrier();
    }

    private <T> void moving(Class<T> type, Supplier<T> value) {
        List<List<T>> all = draw.each(() -> draw.each(value));
        List<T> firsts = column(all, 0);
        same(group.broadcast(rank == root ? firsts.get(root) : null, root, type), firsts.get(root));
        same(group.gather(firsts.get(rank), root, type), rank == root ? firsts : List.of());
        same(group.allGather(firsts.get(rank), type), firsts);
        same(
                group.scatter(rank == root ? all.get(root) : null, root, type),
                all.get(root).get(rank));
        same(group.allToAll(all.get(rank), type), column(all, rank));
    }

    private void movingBuffers() {
        List<List<Object>> all = draw.each(() -> draw.each(draw::numbers));
        List<Object> firsts = column(all, 0);
        int total = Array.getLength(draw.joined(firsts));

        Buffer data = rank == root ? draw.buffer(firsts.get(root)) : draw.room(Array.getLength(firsts.get(root)));
        inPlace.broadcast(data, root);
        same(draw.content(data), firsts.get(root));

        Buffer gathered = draw.room(rank == root ? total : 0);
        same(
                inPlace.gather(draw.buffer(firsts.get(rank)), gathered, root),
                rank == root ? Draw.lengths(firsts) : new int[size]);
        same(draw.content(gathered), draw.joined(rank == root ? firsts : List.of()));

        Buffer whole = draw.room(total);
        Buffer place = whole.slice(
                whole.position() + Array.getLength(draw.joined(firsts.subList(0, rank))),
                Array.getLength(firsts.get(rank)));
        boolean aliased = draw.below(2) == 0;
        Buffer share =
                aliased ? draw.type.copy(draw.type.wrap(firsts.get(rank)), place) : draw.buffer(firsts.get(rank));
        same(inPlace.allGather(share, whole), Draw.lengths(firsts));
        same(draw.content(whole), draw.joined(firsts));

        Buffer out = draw.buffer(draw.joined(all.get(rank)));
        Buffer scattered = draw.room(Array.getLength(all.get(root).get(rank)));
        same(inPlace.scatter(out, Draw.lengths(all.get(rank)), scattered, root), scattered.remaining());
        same(draw.content(scattered), all.get(root).get(rank));

        Buffer in = draw.room(Array.getLength(draw.joined(column(all, rank))));
        same(inPlace.allToAll(out, Draw.lengths(all.get(rank)), in), Draw.lengths(column(all, rank)));
        same(draw.content(in), draw.joined(column(all, rank)));
    }

    private void reducingNumbers() {
        int length = draw.length();
        List<Object> arrays = draw.each(() -> draw.numbers(length));
        Reduction<Object> reduction = draw.reduction();
        reducing(arrays, reduction, reduction::fold);

        List<Buffer> buffers =
                Stream.generate(() -> draw.buffer(arrays.get(rank))).limit(3).toList();
        inPlace.allReduce(buffers.get(0), reduction);
        inPlace.reduce(buffers.get(1), reduction, root);
        inPlace.scan(buffers.get(2), reduction);
        same(draw.content(buffers.get(0)), reduction.fold(arrays));
        same(draw.content(buffers.get(1)), rank == root ? reduction.fold(arrays) : arrays.get(rank));
        same(draw.content(buffers.get(2)), reduction.fold(arrays.subList(0, rank + 1)));

        reducing(
                draw.each(draw::fraction),
                Reduction.mean(),
                values -> values.stream().reduce(Double::sum).orElseThrow() / values.size());
        reducing(
                draw.each(() -> (long) draw.below(99)),
                Reduction.sum(),
                values -> values.stream().reduce(0L, Long::sum));
        reducing(draw.each(() -> draw.below(4) > 0), Reduction.and(), values -> !values.contains(false));
        reducing(draw.each(() -> draw.below(4) == 0), Reduction.or(), values -> values.contains(true));
    }

    private void reducingRecords() {
        int length = draw.length() / 10;
        reducing(draw.each(draw::vector), Reduction.sum(), values -> leftFold(values, Model::plus));
        reducing(
                draw.each(() -> Stream.generate(draw::tally).limit(length).toArray(Tally[]::new)),
                Reduction.sum(),
                values -> leftFold(
                        values,
                        (a, b) -> IntStream.range(0, length)
                                .mapToObj(i -> plus(a[i], b[i]))
                                .toArray(Tally[]::new)));
        List<Dual> duals = draw.each(draw::dual);
        reducing(duals, Reduction.min(), values -> leftFold(values, (a, b) -> b.value() < a.value() ? b : a));
        reducing(
                draw.each(() -> Stream.generate(draw::dual).limit(length).toArray(Dual[]::new)),
                Reduction.max(),
                values -> leftFold(
                        values,
                        (a, b) -> IntStream.range(0, length)
                                .mapToObj(i -> b[i].value() > a[i].value() ? b[i] : a[i])
                                .toArray(Dual[]::new)));
        reducing(
                draw.each(() -> Map.of("loss", draw.fraction())),
                Reduction.sum(),
                values -> leftFold(values, (a, b) -> Map.of("loss", a.get("loss") + b.get("loss"))));
    }

    private void usersReductions() {
        reducing(draw.each(draw::text), String::concat, values -> String.join("", values));
        Reduction<Dual> product = (a, b) -> new Dual(
                a.value() * b.value(),
                IntStream.range(0, 2)
                        .mapToDouble(i -> a.derivatives()[i] * b.value() + a.value() * b.derivatives()[i])
                        .toArray());
        reducing(draw.each(draw::dual), product, values -> leftFold(values, product::combine));
        reducing(draw.each(draw::numbers), (a, b) -> draw.joined(List.of(a, b)), draw::joined);
        Comparator<Named> byName = Comparator.comparing(Named::name);
        reducing(
                draw.each(draw::named),
                Reduction.minBy(byName),
                values -> values.stream().min(byName).orElseThrow());
    }

    private <T> void reducing(List<T> values, Reduction<T> reduction, Function<List<T>, T> model) {
        T own = values.get(rank);
        same(group.allReduce(own, reduction), model.apply(values));
        same(group.reduce(own, reduction, root), rank == root ? model.apply(values) : null);
        same(group.scan(own, reduction), model.apply(values.subList(0, rank + 1)));
        same(group.exclusiveScan(own, reduction, own), rank == 0 ? own : model.apply(values.subList(0, rank)));
    }

    private void concatenation() {
        int rows = draw.below(5);
        List<List<Object>> rowsByMember = draw.each(() -> {
            int width = draw.length();
            return Stream.generate(() -> draw.numbers(width)).limit(rows).toList();
        });
        List<Object> expected = new ArrayList<>();
        IntStream.range(0, rows).forEach(row -> expected.addAll(column(rowsByMember, row)));
        same(group.concatenate(draw.joined(rowsByMember.get(rank)), rows), draw.joined(expected));
    }

    private void expertRouting() {
        int experts = 1 + draw.below(3);
        int width = 1 + draw.below(4);
        List<List<Object>> blocks = draw.each(() -> Stream.generate(() -> draw.numbers(draw.length() / 10 * width))
                .limit((long) size * experts)
                .toList());
        int[] localCount = IntStream.of(Draw.lengths(blocks.get(rank)))
                .map(length -> length / width)
                .toArray();
        int[] globalCount = new int[size * experts];
        List<Object> arriving = new ArrayList<>();
        for (int expert = 0; expert < experts; expert++) {
            for (int source = 0; source < size; source++) {
                Object block = blocks.get(source).get(rank * experts + expert);
                globalCount[source * experts + expert] = Array.getLength(block) / width;
                arriving.add(block);
            }
        }
        Object rows = draw.joined(blocks.get(rank));
        Object routed = draw.joined(arriving);
        same(group.globalScatter(rows, width, localCount, globalCount), routed);
        same(group.globalGather(routed, width, localCount, globalCount), rows);

        Buffer there = draw.room(Array.getLength(routed));
        Buffer back = draw.room(Array.getLength(rows));
        inPlace.globalScatter(draw.buffer(rows), there, width, localCount, globalCount);
        inPlace.globalGather(there, back, width, localCount, globalCount);
        same(draw.content(there), routed);
        same(draw.content(back), rows);
    }

    private void sendAndReceive() {
        List<String> early = draw.each(draw::text);
        List<String> late = draw.each(draw::text);
        int next = (rank + 1) % size;
        int previous = (rank + size - 1) % size;
        group.send(early.get(rank), next, 1);
        group.send(late.get(rank), next, 1);
        group.send(rank, next, -7);
        same(group.receive(previous, -7, Integer.class), previous);
        same(group.receive(previous, 1, String.class), early.get(previous));
        group.barrier();
        same(group.receive(previous, 1, String.class), late.get(previous));

        Object numbers = draw.numbers();
        int destination = (root + 1) % size;
        if (size > 1 && rank == root) {
            inPlace.send(draw.buffer(numbers), destination, 1);
        } else if (size > 1 && rank == destination) {
            Buffer room = draw.room(Array.getLength(numbers) + 5);
            int length = inPlace.receive(room, root, 1);
            same(draw.content(room.limit(room.position() + length)), numbers);
        }
    }

    private void futures() {
        int length = draw.length();
        List<Object> arrays = draw.each(() -> draw.numbers(length));
        List<String> texts = draw.each(draw::text);
        Reduction<Object> reduction = draw.reduction();
        CompletableFuture<Object> reduced = group.async(c -> c.allReduce(arrays.get(rank), reduction));
        // A member may block where another does not: only the order of calls counts.
        CompletableFuture<List<String>> gathered = rank == root
                ? CompletableFuture.completedFuture(group.allGather(texts.get(rank), String.class))
                : group.async(c -> c.allGather(texts.get(rank), String.class));
        same(group.scan(1, Reduction.sum()), rank + 1);
        same(gathered.join(), texts);
        same(reduced.join(), reduction.fold(arrays));
    }

    private static Vector plus(Vector a, Vector b) {
        return new Vector(a.x() + b.x(), a.y() + b.y(), a.z() + b.z());
    }

    private static Tally plus(Tally a, Tally b) {
        long[] bins = {a.bins()[0] + b.bins()[0], a.bins()[1] + b.bins()[1]};
        return new Tally(a.count() + b.count(), a.weight() + b.weight(), bins, plus(a.centre(), b.centre()));
    }

    private static <T> T leftFold(List<T> values, BinaryOperator<T> function) {
        return values.stream().reduce(function).orElseThrow();
    }

    private static <T> List<T> column(List<List<T>> table, int index) {
        return table.stream().map(row -> row.get(index)).toList();
    }

    /** Equal to the bit, with arrays compared by content wherever they are. */
    private static void same(Object actual, Object expected) {
        if (!Objects.deepEquals(comparable(actual), comparable(expected))) {
            throw new AssertionError("expected " + show(expected) + " but got " + show(actual));
        }
    }

    private static String show(Object value) {
        String text = Arrays.deepToString(new Object[] {comparable(value)});
        return text.substring(0, Math.min(text.length(), 300));
    }

    private static Object comparable(Object value) {
        if (value instanceof Dual dual) {
            return new Object[] {dual.value(), dual.derivatives()};
        }
        if (value instanceof Tally tally) {
            return new Object[] {tally.count(), tally.weight(), tally.bins(), tally.centre()};
        }
        if (value instanceof Object[] array) {
            return comparable(Arrays.asList(array));
        }
        return value instanceof List<?> list
                ? list.stream().map(Model::comparable).toArray()
                : value;
    }
}
