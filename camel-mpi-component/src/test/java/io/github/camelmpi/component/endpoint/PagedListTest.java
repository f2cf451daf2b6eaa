package io.github.camelmpi.component.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collections;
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
        paged.addAll(expected);
        for (int step = 0; step < 200; step++) {
            int index = random.nextInt(expected.size() + 1);
            Object element = random.nextBoolean() ? null : -step;
            Function<List<Object>, Object> change = switch (index == expected.size() ? 0 : random.nextInt(5)) {
                case 0 -> list -> list.addAll(index, Collections.singleton(element));
                case 1 -> list -> list.add(element);
                case 2 -> list -> list.set(index, element);
                case 3 -> list -> list.remove(index);
                default -> list -> list.removeIf(any -> any == null);
            };
            assertThat(change.apply(paged)).isEqualTo(change.apply(expected));
        }
        assertThat(paged).isEqualTo(expected);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> paged.get(paged.size()));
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
