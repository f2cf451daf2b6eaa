package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;

/** The contract with the bindings that serve where a machine has no jhdf5. */
class HdfGroupHdf5Test extends Hdf5Contract {

    @Override
    LauncherKind launcher() {
        return LauncherKind.MPIRUN;
    }

    @Override
    void configure(WorldConfiguration world) {
        super.configure(world);
        world.setJhdf5("none");
    }
}
