package io.github.camelmpi.it.collective;

import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Tag;

@Tag("debian")
@net.jqwik.api.Tag("debian")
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
