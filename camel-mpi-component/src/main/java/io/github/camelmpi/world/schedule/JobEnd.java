package io.github.camelmpi.world.schedule;

/** Why a job's ranks are gone, as far as that is evidence against a task. */
public sealed interface JobEnd {

    /** A phrase for error messages. */
    String reason();

    /** The launcher or the heartbeat names the rank that died first. */
    record RankDied(int rank, String reason) implements JobEnd {}

    /** Nothing says which rank died first. */
    record Unexplained(String reason) implements JobEnd {}

    /** The host ended the job itself, as it does to be rid of a task that will not stop. No task is a suspect. */
    record Deliberate(String reason) implements JobEnd {}

    /** Its machines were taken away, as at a wall time. No task is a suspect, and work on all ranks begins again. */
    record Revoked(String reason) implements JobEnd {}
}
