package io.github.camelmpi.world;

import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.supervise.PoolPlan;

/** Opens this package to the tests of those below it. */
public final class TestWorlds {

    private TestWorlds() {}

    public static World launchedBy(Launcher launcher) {
        return HostedWorld.create(new WorldConfiguration(), launcher);
    }

    /** A world whose jobs come from the plan's source. */
    public static World of(WorldConfiguration configuration, PoolPlan pool) {
        return HostedWorld.start(configuration, SettingsCheck.check(configuration, true), pool);
    }
}
