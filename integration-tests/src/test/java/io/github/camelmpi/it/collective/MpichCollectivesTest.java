package io.github.camelmpi.it.collective;

import io.github.camelmpi.world.WorldConfiguration;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;

@Tag("full")
@AddLifecycleHook(NeedsForeignTransport.class)
class MpichCollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.mpich(configuration);
    }

    @Override
    String transport() {
        return "foreign";
    }
}
