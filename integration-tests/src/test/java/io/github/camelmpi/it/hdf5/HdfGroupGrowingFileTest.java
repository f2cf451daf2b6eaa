package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.world.LauncherKind;

class HdfGroupGrowingFileTest extends GrowingFileContract {

    @Override
    Ranks launch() {
        return new Ranks(LauncherKind.MPIRUN, 3, world -> world.setJhdf5("none"));
    }
}
