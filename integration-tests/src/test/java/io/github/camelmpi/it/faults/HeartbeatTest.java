package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.Step.SPEC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.it.contract.Step;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeartbeatTest {

    private static final int TIMEOUT_MILLIS = 3_000;
    private static World world;

    @BeforeAll
    static void launch() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(2);
        configuration.setTasks(Step.TASKS);
        configuration.setHeartbeatTimeout(Duration.ofMillis(TIMEOUT_MILLIS));
        world = World.create(configuration);
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStoppedRankIsNamedAndReplaced(int rank) throws Exception {
        world.start();
        long pid = Processes.ranks(world).get(rank);
        Processes.signal("STOP", pid);
        assertThatThrownBy(world.all(SPEC, Step.of("sum"))::await)
                .hasMessageContainingAll("rank " + rank + " (", "stopped responding for 3 s");
        assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(3);
        assertThat(Processes.isAlive(pid)).isFalse();
    }

    @Test
    void aLongBusyTaskIsNotTakenForDead() {
        assertThat(world.all(SPEC, Step.of("spin", TIMEOUT_MILLIS + 1_500)).await())
                .containsOnly("spin");
    }
}
