package io.github.camelmpi.wire.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.PayloadException;
import java.io.File;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PayloadsTest {

    record Cell(String name, double[] position, List<Cell> children, Instant seen, DayOfWeek day, int depth) {}

    public static final class Bean {
        public int getSize() {
            return 3;
        }
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Object> leaves = Arbitraries.oneOf(
                Arbitraries.of(true, false),
                Arbitraries.bytes(),
                Arbitraries.shorts(),
                Arbitraries.chars(),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.integers().map(Float::intBitsToFloat),
                Arbitraries.longs().map(Double::longBitsToDouble),
                Arbitraries.bigIntegers(),
                Arbitraries.bigDecimals(),
                Arbitraries.shorts().list().ofMaxSize(8).map(PayloadsTest::anyChars));
        return Arbitraries.recursive(
                () -> leaves,
                inner -> Arbitraries.oneOf(
                        inner.injectNull(0.1).list().ofMaxSize(4),
                        Arbitraries.maps(leaves, inner).ofMaxSize(3)),
                0,
                3);
    }

    private static String anyChars(List<Short> codes) {
        StringBuilder text = new StringBuilder();
        codes.forEach(code -> text.append((char) code.shortValue()));
        return text.toString();
    }

    @Property(seed = "1", tries = 500)
    void everyUntypedValueComesBackEqual(@ForAll("values") Object value) {
        assertThat(Payloads.decode(Payloads.encode(value))).isEqualTo(value);
    }

    @Test
    void primitiveArraysKeepTheirType() {
        Object[] arrays = {
            new boolean[] {true, false},
            new byte[] {-1},
            new short[] {-2},
            new char[] {'\ud800'},
            new int[] {},
            new long[] {Long.MIN_VALUE},
            new float[] {-0f},
            new double[] {Double.NaN, 1e-320}
        };
        assertThat(Arrays.deepEquals(((List<?>) roundTrip(arrays)).toArray(), arrays))
                .isTrue();
    }

    @Test
    void aRecordTravelsAsAMapWithItsArraysWholeAndIsBoundBack() {
        Cell leaf = new Cell("b", new double[] {}, List.of(), Instant.EPOCH, DayOfWeek.MONDAY, 1);
        Cell cell = new Cell("a", new double[] {1, 2}, List.of(leaf), Instant.ofEpochSecond(5, 7), DayOfWeek.FRIDAY, 0);
        Object untyped = roundTrip(cell);
        assertThat(((Map<?, ?>) untyped).get("position")).isEqualTo(new double[] {1, 2});
        assertThat(Binding.bind(untyped, Cell.class)).usingRecursiveComparison().isEqualTo(cell);
        assertThat(roundTrip(new Bean())).isEqualTo(Map.of("size", 3));
        assertThat(roundTrip(Set.of(DayOfWeek.SUNDAY))).isEqualTo(List.of("SUNDAY"));
    }

    @Test
    void bindingConvertsWhatFitsAndNamesTheFieldThatDoesNot() {
        assertThat(Binding.bind(3, Double.class)).isEqualTo(3.0);
        assertThat(Binding.bind(" 12\n", Integer.class)).isEqualTo(12);
        assertThat(Binding.bind("0.10", BigDecimal.class)).isEqualTo(new BigDecimal("0.10"));
        assertThat(Binding.bind(new int[] {1, 2}, double[].class)).containsExactly(1, 2);
        assertThat(Binding.bind("[1, NaN]".getBytes(), double[].class)).containsExactly(1, Double.NaN);
        assertThat(Binding.bind(Map.of("a", 1), String.class)).isEqualTo("{\"a\":1}");
        assertThatThrownBy(() -> Binding.bind(1.5, Integer.class)).isInstanceOf(PayloadException.class);
        assertThatThrownBy(() -> Binding.bind(Map.of("name", "a"), Cell.class)).hasMessageContaining("field depth");
        assertThatThrownBy(() -> Binding.bind("{\"name\":", Cell.class)).isInstanceOf(PayloadException.class);
    }

    @Test
    void otherValuesAreRefusedNamingTheirType() {
        assertThat(Payloads.supports(new File("x"))).isFalse();
        assertThatThrownBy(() -> Payloads.encode(Map.of("f", new File("x")))).hasMessageContaining("java.io.File");
        assertThatThrownBy(() -> Payloads.encode(new Object())).hasMessageContaining("java.lang.Object");
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        assertThatThrownBy(() -> Payloads.encode(cycle)).hasMessageContaining("contain itself");
    }

    @Test
    void theLimitIsExact() {
        assertThat(Payloads.encode(new byte[95], 100)).hasSize(100);
        assertThatThrownBy(() -> Payloads.encode(new byte[96], 100))
                .hasMessageContainingAll("101 bytes", "limit of 100");
    }

    private static Object roundTrip(Object value) {
        return Payloads.decode(Payloads.encode(value));
    }
}
