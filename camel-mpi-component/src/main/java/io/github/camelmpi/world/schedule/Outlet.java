package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;

/** The running ranks, as the scheduler needs them. */
public interface Outlet {

    /** Queues a frame for a rank. */
    void send(int rank, Frame frame);

    /** The rank's machine, or an empty string if it is not known. */
    String host(int rank);
}
