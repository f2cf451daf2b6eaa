package io.github.camelmpi.it.contract;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Tag;

@Tag("full")
class MpichContractTest extends WorldContract {

    @Override
    protected void configure(WorldConfiguration configuration) {
        Platforms.mpich(configuration);
    }
}
