package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.world.LauncherKind;

class EmbeddedHdf5Test extends Hdf5Contract {

    @Override
    LauncherKind launcher() {
        return LauncherKind.EMBEDDED;
    }
}
