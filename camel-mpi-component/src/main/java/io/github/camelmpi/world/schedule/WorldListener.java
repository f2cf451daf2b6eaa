package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one stream of a world's events, from which its counters, status, meters and progress come. Listeners are called on
 * the world's thread, in order, and must neither block nor keep a task. Events are calls rather than objects, so one
 * that nobody listens to costs nothing.
 */
public interface WorldListener {

    /** The record may stand for several tasks. */
    default void queued(ScheduledTask task) {}

    /** The task has become the first that a worker holds, so the worker runs it. A group starts on each member. */
    default void started(ScheduledTask task, Worker worker) {}

    default void progressed(ScheduledTask task, Worker worker, long done, long total) {}

    /** Follows each start: the worker has answered, given the task back or left. */
    default void stopped(ScheduledTask task, Worker worker) {}

    /** Once for each task, or for several that have succeeded in a row. Of those, only the first is heard to start. */
    default void finished(ScheduledTask task, Completion completion, boolean cancelled) {}

    /** @param restart whether it replaces a job that died */
    default void jobLaunching(int job, boolean restart) {}

    /** All its ranks are ready, and take tasks. */
    default void jobJoined(int job, int firstRank, List<Frame.Ready> ranks) {}

    /** Follows each join. */
    default void jobLeft(int job) {}

    /** Gives every job of the pool, whenever one of them has moved on. */
    default void poolChanged(List<JobReport> jobs) {}

    /** @param problem what had gone wrong, if anything had */
    default void closed(@Nullable String problem) {}

    /** A listener that tells this one and then the other. */
    default WorldListener andThen(WorldListener next) {
        return new ListenerPair(this, next);
    }
}
