package io.github.camelmpi.it.collective;

import io.github.camelmpi.world.WorldConfiguration;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;

@Tag("full")
@AddLifecycleHook(NeedsForeignTransport.class)
class OpenMpi5CollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        Platforms.openMpi5(configuration);
    }

    @Override
    String transport() {
        return "foreign";
    }
}
