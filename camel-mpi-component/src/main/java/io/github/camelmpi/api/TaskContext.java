package io.github.camelmpi.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of a task. It is valid until {@link Task#run} returns. */
public interface TaskContext extends RankContext {

    /** 1 for the first try, 2 for the second, and so on. */
    int attempt();

    /** The application headers that came with the input. */
    Map<String, Object> headers();

    /** Headers to send back with the result; empty until the task adds some. */
    Map<String, Object> resultHeaders();

    /** What the caller says about this run, such as a sweep's {@code trial} and {@code trial_dir}. */
    Map<String, String> variables();

    /** Where a program's output is kept, if the caller wants it kept. The folder may not exist yet. */
    Optional<Path> logDirectory();

    /** The ranks that run this work together. For a task on one rank, that rank alone. */
    Communicator communicator();

    /** How many cores this run has to itself: its {@code cpusPerTask}. */
    default int cpus() {
        return 1;
    }

    /** The devices that this run may use: those that {@code gpusPerTask} got it, or else its rank's. */
    default List<String> devices() {
        return device().stream().toList();
    }

    /** The world's named communicators. */
    Communicators communicators();

    /** Tells the caller how far this rank has come. It is cheap: only the latest value travels, a few times a second. */
    void progress(long done, long total);

    /**
     * Adds a point to a trial's learning curve. None is dropped. Outside a sweep, and on the other ranks of a group than
     * the first, it does nothing.
     *
     * @param step how far the trial has come, such as its epoch; 0 or more
     * @throws TrialStoppedException if the sweep has pruned the trial; catch it to save what is worth keeping
     */
    void report(long step, double loss);
}
