package io.github.camelmpi.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {

    @Test
    void aCommunicatorListsRangesAndSingleRanksInItsOwnOrder() {
        CommunicatorTable table = new CommunicatorTable(9, Map.of("some", "8, 1 - 3"));
        assertThat(table.members("some")).containsExactly(8, 1, 2, 3);
        assertThat(table.add("some", List.of(8, 1, 2, 3))).isFalse();
        assertThatThrownBy(() -> table.add("some", List.of(0))).hasMessageContainingAll("some", "[8, 1, 2, 3]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "3-1", "0,0", "0,", "-1", "4", "a", "99999999999"})
    void aWrongListOfRanksIsRefusedNamingItsKey(String ranks) {
        assertThatThrownBy(() -> new CommunicatorTable(4, Map.of("left", ranks)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("left");
    }

    @Test
    void wrongAndContradictoryOptionsAreRefusedByName() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setMaxInFlight(0);
        assertThatThrownBy(() -> SettingsCheck.check(configuration, false)).hasMessageContaining("maxInFlight is 0");
        configuration.setHeartbeatTimeout(Duration.ZERO);
        assertThatThrownBy(() -> SettingsCheck.check(configuration, false))
                .hasMessageContaining("heartbeatTimeout is 0 ms");
        assertThatThrownBy(() -> TaskSpec.of("a").withReplay(true).withAtMostOnce(true))
                .hasMessageContainingAll("atMostOnce", "replay");
    }
}
