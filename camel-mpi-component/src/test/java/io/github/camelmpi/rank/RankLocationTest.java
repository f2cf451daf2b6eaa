package io.github.camelmpi.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.machine.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RankLocationTest {

    @Test
    void withoutALauncherAllRanksShareTheMachine() {
        assertThat(RankLocation.detect(3, 3, null, Map.of())).isEqualTo(new RankLocation(Machine.name(), 3, null));
    }

    @Test
    void mpirunsLocalRankWinsOverThatOfTheSlurmStepAroundIt() {
        Map<String, String> step = Map.of("SLURM_STEP_ID", "0", "SLURM_LOCALID", "1");
        Map<String, String> both = new HashMap<>(step);
        both.put("OMPI_COMM_WORLD_LOCAL_RANK", "2");

        assertThat(RankLocation.detect(9, 9, null, step).localRank()).isEqualTo(1);
        assertThat(RankLocation.detect(9, 9, null, both).localRank()).isEqualTo(2);
    }

    @Test
    void aBatchScriptsOwnLocalIdIsNotARanks() {
        assertThat(RankLocation.detect(2, 2, null, Map.of("SLURM_LOCALID", "0")).localRank())
                .isEqualTo(2);
    }

    @Test
    void devicesAreDealtInTurn() {
        assertThat(devicesOfThreeRanks("2, 5", Map.of())).containsExactly("2", "5", "2");
    }

    @Test
    void indicesCountWithinTheDevicesThatSlurmGranted() {
        Map<String, String> granted = Map.of("CUDA_VISIBLE_DEVICES", "4,6,GPU-8f2c");

        assertThat(devicesOfThreeRanks("1,2", granted)).containsExactly("6", "GPU-8f2c", "6");
        assertThat(devicesOfThreeRanks("auto", granted)).containsExactly("4", "6", "GPU-8f2c");
        assertThatThrownBy(() -> devicesOfThreeRanks("3", granted))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("no device 3", "4,6,GPU-8f2c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"})
    void amdsDevicesAreDealtAsNvidiasAre(String variable) {
        Map<String, String> granted = Map.of(variable, "2,3");

        assertThat(devicesOfThreeRanks("auto", granted)).containsExactly("2", "3", "2");
        assertThat(devicesOfThreeRanks("1,0", granted)).containsExactly("3", "2", "3");
        assertThatThrownBy(() -> devicesOfThreeRanks("2", granted)).hasMessageContaining(variable + "=2,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "NoDevFiles"})
    void autoWithoutADeviceIsAnError(String visible) {
        assertThatThrownBy(() -> devicesOfThreeRanks("auto", Map.of("CUDA_VISIBLE_DEVICES", visible)))
                .hasMessageContaining("found no device");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0,,1", "0;1", "-1", "all"})
    void aMalformedListIsRefused(String devices) {
        assertThatThrownBy(() -> devicesOfThreeRanks(devices, Map.of()))
                .hasMessageContainingAll(devices, "expected auto");
    }

    private static List<String> devicesOfThreeRanks(String devices, Map<String, String> environment) {
        return IntStream.range(0, 3)
                .mapToObj(rank ->
                        RankLocation.detect(rank, rank, devices, environment).device())
                .toList();
    }
}
