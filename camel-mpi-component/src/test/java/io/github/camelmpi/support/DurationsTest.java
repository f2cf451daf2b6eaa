package io.github.camelmpi.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {

    @ParameterizedTest
    @CsvSource({
        "500ms,500",
        "30s,30000",
        "20m,1200000",
        "1.5H,5400000",
        "1h 30min,5400000",
        "1d,86400000",
        "0,0",
        ".5s,500",
        "2 hours,7200000",
        "10sec,10000",
        "1 500  ms,1500",
        "PT1.5S,1500",
        "0.1ms,1"
    })
    void aTimeIsNumbersWithUnits(String text, long millis) {
        assertThat(Durations.parse(text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-1s", "s", "1m30", "1,5s", "1 30m", "1 month", "PT-1S", "99999999999999999999d"})
    void anythingElseIsRefusedAndQuoted(String text) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith('"' + text + '"');
    }

    @Test
    void aTimeThatStandsForEverCanBeCountedInNanoseconds() {
        assertThat(Durations.parse("999999d").toNanos())
                .isEqualTo(Duration.ofDays(36_500).toNanos());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 s", "250 ms", "1.25 s", "40 s", "2 min", "4 min 10 s", "26 h 5 min"})
    void whatIsShownCanBeTypedBack(String text) {
        assertThat(Durations.format(Durations.parse(text))).isEqualTo(text);
    }
}
