package io.github.camelmpi.world.schedule;

/** Whose fault the end of a job was. */
public enum Blame {
    /** Nothing points to a task. */
    JOB,
    /** Tasks are suspected for the first time, so it may as well be their machine. */
    UNCLEAR,
    /** A task has done it again, or the job was ended on purpose. */
    NOT_THE_JOB
}
