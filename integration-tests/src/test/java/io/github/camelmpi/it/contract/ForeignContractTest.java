package io.github.camelmpi.it.contract;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;

class ForeignContractTest extends WorldContract {

    @Override
    protected void configure(WorldConfiguration configuration) {
        Platforms.foreign(configuration);
    }
}
