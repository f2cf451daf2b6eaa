package io.github.camelmpi.component.hdf5;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.world.Outcome;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutcomeRowsTest {

    @Test
    void aNullResultIsBlankWhereverItComes() {
        List<Object> results = Arrays.asList(null, 1.5, null);
        Iterator<Outcome.Success> outcomes = IntStream.range(0, 3)
                .mapToObj(index -> new Outcome.Success(index, 0, "node", 1, 0, results.get(index), Map.of()))
                .iterator();

        assertThat(new OutcomeRows(outcomes, new ColumnOptions("", 16, Map.of())))
                .toIterable()
                .map(row -> (Object) ((Map<?, ?>) row).get("result"))
                .containsExactly(Double.NaN, 1.5, Double.NaN);
    }
}
