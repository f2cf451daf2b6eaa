package io.github.camelmpi.it.collective;

import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;

class ThreadCollectivesTest extends CollectiveContract {

    @Override
    void configure(WorldConfiguration configuration) {
        configuration.setLauncher(LauncherKind.EMBEDDED);
    }

    @Override
    String transport() {
        return "threads";
    }
}
