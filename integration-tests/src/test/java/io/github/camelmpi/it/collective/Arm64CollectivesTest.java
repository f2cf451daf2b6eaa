package io.github.camelmpi.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.WorldConfiguration;
import java.time.Duration;
import net.jqwik.api.Example;
import net.jqwik.api.Tag;

@Tag("full")
class Arm64CollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.arm64(configuration);
        configuration.setLaunchTimeout(Duration.ofMinutes(10));
        configuration.setHeartbeatTimeout(Duration.ofMinutes(3));
    }

    @Override
    String transport() {
        return "openmpi";
    }

    @Example
    void theRanksRunOnArm64() {
        assertThat(run("architecture")).containsOnly("aarch64");
    }
}
