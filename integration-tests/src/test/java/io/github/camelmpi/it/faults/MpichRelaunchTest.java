package io.github.camelmpi.it.faults;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Tag;

@Tag("full")
class MpichRelaunchTest extends RelaunchTest {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.mpich(configuration);
    }
}
