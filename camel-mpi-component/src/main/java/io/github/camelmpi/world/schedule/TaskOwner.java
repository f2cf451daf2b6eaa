package io.github.camelmpi.world.schedule;

/** Takes the results of the tasks that it submitted. It is called on the scheduler's thread, and must be quick. */
public interface TaskOwner {

    /** Called exactly once per task. A group's completion is its first failure, or else its first member's result. */
    void finished(ScheduledTask task, Completion completion);

    /** Called at most once per member of a group, before {@link #finished}. */
    default void memberFinished(Completion completion) {}

    /** Takes a point of a running task's learning curve. */
    default void reported(ScheduledTask task, long step, double loss) {}
}
