package io.github.camelmpi.component.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PagedListTest {

    @Property(seed = "9", tries = 30)
    void itChangesAsAnArrayListDoes(@ForAll long seed, @ForAll @IntRange(max = 3) int pages) {
        Random random = new Random(seed);
        List<Object> expected =
                new ArrayList<>(IntStream.range(0, 4096 * pages).boxed().toList());
        List<Object> paged = new PagedList();
        expected.forEach(paged::add);
        assertThat(paged).isEqualTo(expected);
        for (int step = 0; step < 200; step++) {
            int index = random.nextInt(expected.size() + 1);
            Object element = random.nextBoolean() ? null : -step;
            Function<List<Object>, Object> change = switch (index == expected.size() ? 0 : random.nextInt(9)) {
                case 0 -> list -> list.addAll(index, Collections.singleton(element));
                case 1 -> list -> list.add(element);
                case 2 -> list -> list.set(index, element);
                case 3 -> list -> list.remove(index);
                case 4 -> list -> list.removeAll(Collections.singleton(index));
                case 5 -> list -> list.retainAll(new HashSet<>(list.subList(1, list.size())));
                case 6 -> list -> list.addAll(list.subList(index, index + 1));
                case 7 ->
                    list -> {
                        list.subList(index, Math.min(list.size(), index + 3)).clear();
                        return list.size();
                    };
                default -> list -> list.removeIf(any -> any == null);
            };
            assertThat(change.apply(paged)).isEqualTo(change.apply(expected));
        }
        assertThat(paged).isEqualTo(expected);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> paged.get(paged.size()));
    }

    /** Element by element, each of these would shift millions of others millions of times. */
    @Example
    void millionsOfElementsAreRemovedAndInsertedInBulk() {
        List<Object> paged = new PagedList();
        IntStream.range(0, 6_000_000).forEach(index -> paged.add(index % 3));

        paged.removeAll(List.of(0));
        paged.retainAll(List.of(1));
        paged.addAll(0, Collections.nCopies(2_000_000, 7));
        paged.subList(1, paged.size() - 1).clear();

        assertThat(paged).containsExactly(7, 1);
    }

    @Example
    void itIsStoredAsAnArrayList() throws IOException {
        List<Object> paged = new PagedList();
        paged.add("one");

        assertThat(serialised(paged)).isEqualTo(serialised(new ArrayList<>(paged)));
    }

    private static byte[] serialised(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }
}
