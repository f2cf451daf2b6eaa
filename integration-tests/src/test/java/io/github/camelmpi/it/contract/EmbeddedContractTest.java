package io.github.camelmpi.it.contract;

import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;

class EmbeddedContractTest extends WorldContract {

    @Override
    protected void configure(WorldConfiguration configuration) {
        configuration.setLauncher(LauncherKind.EMBEDDED);
    }
}
