package io.github.camelmpi.it.contract;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Tag;

@Tag("full")
class OpenMpi5ContractTest extends WorldContract {

    @Override
    protected void configure(WorldConfiguration configuration) {
        Platforms.openMpi5(configuration);
    }
}
