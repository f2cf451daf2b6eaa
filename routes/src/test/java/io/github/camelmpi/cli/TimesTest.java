package io.github.camelmpi.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {

    @ParameterizedTest
    @CsvSource({"500ms,500", "30s,30000", "20m,1200000", "1.5H,5400000", "1h 30min,5400000", "1d,86400000", "0,0"})
    void aTimeIsNumbersWithUnits(String text, long millis) {
        assertThat(Times.parse(text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-1s", "s", "1m30", "1,5s", "1 month", "99999999999999999999d"})
    void anythingElseIsRefusedAndQuoted(String text) {
        assertThatThrownBy(() -> Times.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith('"' + text + '"');
    }
}
