package io.github.camelmpi.it.collective;

import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.world.WorldConfiguration;
import net.jqwik.api.Tag;

@Tag("debian")
class BindingsCollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        configuration.setTransport(TransportKind.OPENMPI);
    }

    @Override
    String transport() {
        return "openmpi";
    }
}
