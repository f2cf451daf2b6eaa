package io.github.camelmpi.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReductionTest {

    record Vector(double x, int n) {}

    record Dual(String label, double value, double derivative) {}

    record Ranked(int first, int score) implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(score, other.score);
        }
    }

    private static Object fold(String name, Object... values) {
        return Reduction.named(name).orElseThrow().fold(Arrays.asList(values));
    }

    @Test
    void numbersWidenInsteadOfWrapping() {
        assertThat(fold("sum", 1, 2)).isEqualTo(3);
        assertThat(fold("sum", Integer.MAX_VALUE, 1)).isEqualTo(1L << 31);
        assertThat(fold("SUM", 1, 2.5)).isEqualTo(3.5);
        assertThat(fold("product", Long.MAX_VALUE, 2))
                .isEqualTo(BigInteger.TWO.pow(64).subtract(BigInteger.TWO));
        assertThat(fold("sum", new BigDecimal("0.1"), new BigDecimal("0.2"), 1)).isEqualTo(new BigDecimal("1.3"));
        assertThat(fold("max", Long.MAX_VALUE - 1, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void theMeanOfIntegersIsAFraction() {
        assertThat(fold("mean", 1, 2)).isEqualTo(1.5);
        assertThat(fold("mean", 3)).isEqualTo(3.0);
        assertThat(fold("mean", new int[] {1, 2}, new int[] {2, 2}, new int[] {3, 5}))
                .isEqualTo(new double[] {2, 3});
    }

    @Test
    void andAndOrAreLogicalOrBitwise() {
        assertThat(fold("and", true, false)).isEqualTo(false);
        assertThat(fold("or", new boolean[] {true, false}, new boolean[] {false, false}))
                .isEqualTo(new boolean[] {true, false});
        assertThat(fold("and", 6, 3)).isEqualTo(2);
    }

    @Test
    void containersCombineElementByElement() {
        assertThat(fold("max", new float[] {1, 5}, new float[] {2, 3})).isEqualTo(new float[] {2, 5});
        assertThat(fold("sum", new Vector(1, 2), new Vector(3, 4))).isEqualTo(new Vector(4, 6));
        assertThat(fold("sum", Map.of("a", List.of(1, 2.0)), Map.of("a", List.of(3, 4.0))))
                .isEqualTo(Map.of("a", List.of(4, 6.0)));
    }

    @Test
    void theLeastRecordWinsWhole() {
        assertThat(fold("min", new Dual("a", 2, -9), new Dual("b", 1, 7), new Dual("c", 1, 0)))
                .isEqualTo(new Dual("b", 1, 7));
        assertThat(fold("max", Map.of("value", 2, "d", 0), Map.of("value", 1, "d", 7)))
                .isEqualTo(Map.of("value", 2, "d", 0));
        assertThat(fold("min", new Vector(2, 0), new Vector(1, 9))).isEqualTo(new Vector(1, 9));
        assertThat(fold("min", new Ranked(0, 5), new Ranked(9, 1))).isEqualTo(new Ranked(9, 1));
    }

    @Test
    void notANumberIsNeverHidden() {
        assertThat((Double) fold("min", 1.0, Double.NaN, 0.0)).isNaN();
        assertThat(((Vector) fold("max", new Vector(1, 0), new Vector(Double.NaN, 0), new Vector(2, 0))).x())
                .isNaN();
    }

    @Test
    void whatCannotBeCombinedIsNamed() {
        assertThatThrownBy(() -> fold("sum", new int[1], new int[2]))
                .hasMessage("cannot take the sum of int[] of 1 and int[] of 2");
        assertThatThrownBy(() -> fold("sum", "a", 1)).hasMessage("cannot take the sum of String and Integer");
        assertThatThrownBy(() -> fold("sum", new byte[] {100}, new byte[] {100}))
                .hasMessageContaining("200, does not fit the type byte");
        assertThatThrownBy(() -> fold("sum", 1, null)).hasMessageContaining("value 1, which is null");
        assertThatThrownBy(() -> fold("sum")).isInstanceOf(InvalidInputException.class);
        assertThat(Reduction.named("median")).isEmpty();
    }
}
