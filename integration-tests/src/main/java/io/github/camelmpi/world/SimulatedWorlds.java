package io.github.camelmpi.world;

import io.github.camelmpi.world.launch.Launcher;
import org.jspecify.annotations.NullMarked;

/** Opens this package to the simulation. */
@NullMarked
public final class SimulatedWorlds {

    private SimulatedWorlds() {}

    /** A real world, whose jobs come from that launcher. */
    public static World create(WorldConfiguration configuration, Launcher launcher) {
        return HostedWorld.create(configuration, launcher);
    }
}
