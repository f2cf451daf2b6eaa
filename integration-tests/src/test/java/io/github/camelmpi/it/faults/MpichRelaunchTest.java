package io.github.camelmpi.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class MpichRelaunchTest extends RelaunchTest {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.mpich(configuration);
    }

    @Test
    void aKilledJobHasNoSharedMemoryToLeaveBehind() throws IOException {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(3);
        configure(configuration);
        try (World world = World.create(configuration)) {
            world.start();

            assertThat(Files.readAllLines(
                            Path.of("/proc/" + Processes.ranks(world).get(0) + "/maps")))
                    .filteredOn(mapping -> mapping.contains("/dev/shm/"))
                    .isNotEmpty()
                    .allMatch(mapping -> mapping.endsWith("(deleted)"));
        }
    }
}
