package io.github.camelmpi.sweep.space;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.api.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchSpaceTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loguniform  | float | 0 1          | must stay above 0
            loguniform  | int   | -5 -1        | must stay above 0
            uniform     | float | 2 1          | reversed
            uniform     | float | 1            | the two bounds
            uniform     | float | 0 NaN        | not a finite number
            uniform     | float | -1e308 1e308 | finite distance
            uniform     | int   | 0.2 0.8      | no whole number
            uniform     | int   | 0 1e18       | too large
            uniform     | str   | 0 1          | float or int
            uniform     | float | 0 1 1        | frequency is 1
            unifrom     | float | 0 1          | did you mean "uniform"?
            normal      | integer | 0 1        | did you mean "int"?
            categorical | str   |              | empty
            categorical | int   | 1 2.5        | not a whole number
            categorical | bool  | true maybe   | not true or false
            """)
    void aBadDomainIsRefusedNamingTheParameter(String domain, String type, String data, String reason) {
        List<String> words = data == null ? List.of() : List.of(data.split(" +"));
        assertThatThrownBy(() -> Parameter.of("lr", domain, type, words, null))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("parameter lr: ")
                .hasMessageContaining(reason);
    }

    @Test
    void aGridIncludesBothEndsRoundsIntegersAndDropsRepeats() {
        assertThat(grid("loguniform", "int", 1, 1000, 4)).containsExactly(1L, 10L, 100L, 1000L);
        assertThat(grid("loguniform", "float", 1e-4, 0.1, 4)).containsExactly(1e-4, 1e-3, 0.01, 0.1);
        assertThat(grid("uniform", "float", -0.1, 0.3, 5)).containsExactly(-0.1, 0.0, 0.1, 0.2, 0.3);
        assertThat(grid("uniform", "int", 1, 3, 10)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aNormalGridLiesAtTheQuantiles() {
        List<Object> grid = grid("normal", "float", -3, 3, 5);
        assertThat(grid).startsWith(-3.0).endsWith(3.0).contains(0.0);
        assertThat((Double) grid.get(3)).isCloseTo(0.6724, within(1e-4));
    }

    @Test
    void theEndsOfAnIntegerRangeAreAsLikelyAsTheRest() {
        Parameter layers = Parameter.of("layers", "uniform", "int", List.of(1, 4), null);
        assertThat(IntStream.range(0, 400)
                        .boxed()
                        .collect(groupingBy(i -> layers.quantile((i + 0.5) / 400), counting())))
                .isEqualTo(Map.of(1L, 100L, 2L, 100L, 3L, 100L, 4L, 100L));
    }

    @Test
    void aPointIsTheSameWhateverClassesItsValuesCameIn() {
        SearchSpace space = SearchSpace.builder()
                .uniform("x", -1, 1)
                .uniformInt("n", 1, 9)
                .bool("b")
                .build();
        assertThat(space.point(Map.of("x", -0.0, "n", 3.0, "b", "True")))
                .isEqualTo(space.point(Map.of("x", 0, "n", "3", "b", true)));
        assertThatThrownBy(() -> space.point(Map.of("x", 2, "n", 3, "b", true)))
                .hasMessage("parameter x: 2 is outside its bounds [-1, 1]");
        assertThatThrownBy(() -> space.point(Map.of("x", 0, "n", 3))).hasMessageStartingWith("parameter b: ");
    }

    @Test
    void aSpaceTooLargeToCountDoesNotOverflow() {
        SearchSpace.Builder space = SearchSpace.builder();
        IntStream.range(0, 70).forEach(axis -> space.bool("b" + axis));
        assertThat(space.build().size()).isEqualTo(Parameter.UNCOUNTABLE);
    }

    private static List<Object> grid(String domain, String type, Number... data) {
        return Parameter.of("p", domain, type, Arrays.asList(data), null).grid();
    }
}
