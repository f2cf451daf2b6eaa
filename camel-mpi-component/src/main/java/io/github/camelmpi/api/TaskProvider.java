package io.github.camelmpi.api;

import java.util.Map;

/** Supplies tasks whose names are known only at run time. Each rank finds its own with {@link java.util.ServiceLoader}. */
public interface TaskProvider {

    /** The tasks by name. Called once, as the rank starts; if it throws, the launch fails. */
    Map<String, Task<?, ?>> tasks(RankContext rank) throws Exception;

    /** Called when the world stops in good order, after the tasks were closed. */
    default void close() throws Exception {}
}
