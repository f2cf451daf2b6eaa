package io.github.camelmpi.sweep;

import org.slf4j.LoggerFactory;

/** Hears how a sweep goes. It is called on the thread that feeds the ranks, so it must be quick. */
@FunctionalInterface
public interface SweepListener {

    /** Called about ten times a second, and once at the end. */
    void progressed(SweepProgress progress);

    /** Something that the user should know at once, such as the first failure. By default it is logged. */
    default void notice(String message) {
        LoggerFactory.getLogger(SweepListener.class).warn(message);
    }
}
