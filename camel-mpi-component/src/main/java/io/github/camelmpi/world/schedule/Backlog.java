package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;

/** The tasks that wait in one ready queue. They all need the same of a job. */
public final class Backlog {

    final ScheduledTask first;

    Backlog(ScheduledTask first) {
        this.first = first;
    }

    /** How many ranks they could keep busy. */
    public long ranksWanted() {
        return (long) first.queue.size() * first.ranksNeeded();
    }

    /** Whether a job of these ranks could run them. */
    public boolean fits(RankRange job) {
        return first.fits(job);
    }

    /** How long each says that it needs, or 0. */
    public long timeRequestNanos() {
        return first.definition.timeRequestNanos();
    }

    public String task() {
        return first.definition.name();
    }
}
