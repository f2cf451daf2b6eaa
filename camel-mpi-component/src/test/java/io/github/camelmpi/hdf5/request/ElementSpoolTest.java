package io.github.camelmpi.hdf5.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElementSpoolTest {

    @Test
    void everyRunReadsBackAlsoAmongElementsLargerThanABatch(@TempDir Path staging) {
        List<Object> elements =
                Arrays.asList("a".repeat(1_200_000), null, 1, "b".repeat(700_000), "c".repeat(700_000), 2L);
        ElementSpool spool = new ElementSpool(staging);

        assertThat(spool.fill(elements.iterator())).isEqualTo(elements.size());

        for (int first = 0; first < elements.size(); first++) {
            ElementSpool reader = new ElementSpool(staging);
            for (int index = first; index < elements.size(); index++) {
                assertThat(reader.read(index)).isEqualTo(elements.get(index));
            }
        }
    }
}
