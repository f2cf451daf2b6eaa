package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Tag;

/** On the foreign transport. */
@Tag("full")
class MpichHdf5Test extends MpirunHdf5Test {

    @Override
    void configure(WorldConfiguration world) {
        super.configure(world);
        Platforms.mpich(world);
    }
}
