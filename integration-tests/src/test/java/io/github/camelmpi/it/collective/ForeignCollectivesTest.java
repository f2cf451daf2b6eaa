package io.github.camelmpi.it.collective;

import io.github.camelmpi.world.WorldConfiguration;
import net.jqwik.api.lifecycle.AddLifecycleHook;

@AddLifecycleHook(NeedsForeignTransport.class)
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
