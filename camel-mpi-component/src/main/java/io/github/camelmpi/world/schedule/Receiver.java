package io.github.camelmpi.world.schedule;

import io.github.camelmpi.world.Outcome;

/** Hears how tickets end, on the scheduler's thread, which it must not hold up. */
public interface Receiver {

    /** Called exactly once per task. For a group, the outcome is the first cause, or else the first member's. */
    void settled(Ticket ticket, Outcome outcome, int resultBytes);

    /** Called at most once per member of a group, before {@link #settled}. The outcome's index is its place. */
    default void memberSettled(Outcome outcome) {}
}
