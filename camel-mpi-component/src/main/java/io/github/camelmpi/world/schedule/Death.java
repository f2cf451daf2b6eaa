package io.github.camelmpi.world.schedule;

/** Why a world's ranks are gone, as far as that is evidence against a task. */
public sealed interface Death {

    /** A phrase for error messages. */
    String reason();

    /** The launcher or the heartbeat names the rank that went first. */
    record OfRank(int rank, String reason) implements Death {}

    /** Nothing says which rank went first. */
    record Unexplained(String reason) implements Death {}

    /** The host ended the ranks itself, to be rid of a task that would not stop. */
    record Recycled(String reason) implements Death {}
}
