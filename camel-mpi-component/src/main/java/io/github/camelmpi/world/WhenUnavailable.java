package io.github.camelmpi.world;

/** What becomes of work while no ranks can be had. */
public enum WhenUnavailable {
    /** It fails with the cause. */
    FAIL,
    /** It waits, and the world keeps trying. */
    WAIT
}
