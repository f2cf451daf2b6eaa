package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;

/** The way from the scheduler to the ranks of one job. */
@FunctionalInterface
public interface JobLink {

    /** Queues a frame for a rank of the world, without blocking. Once the job is lost, frames are dropped. */
    void send(int rank, Frame frame);
}
