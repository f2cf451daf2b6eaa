package io.github.camelmpi.world;

import io.github.camelmpi.world.launch.Launcher;

/** Opens this package to the tests of those below it. */
public final class TestWorlds {

    private TestWorlds() {}

    public static World launchedBy(Launcher launcher) {
        return HostedWorld.create(new WorldConfiguration(), launcher);
    }
}
