package io.github.camelmpi.world.launch;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.OptionalLong;

/** Machines that the world has for all its life, so that every request is granted at once. */
public record FixedMachines(Launcher launcher) implements Reservation.Source, Reservation {

    @Override
    public Reservation reserve(RankRange ranks) {
        return this;
    }

    @Override
    public Status status() {
        return new Granted(null, launcher, OptionalLong.empty());
    }

    @Override
    public void release(boolean faulty) {}

    @Override
    public void close() {
        launcher.close();
    }
}
