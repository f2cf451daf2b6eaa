package io.github.camelmpi.it.collective;

import io.github.camelmpi.world.WorldConfiguration;

class ForeignCollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.foreign(configuration);
    }

    @Override
    String transport() {
        return "foreign";
    }
}
