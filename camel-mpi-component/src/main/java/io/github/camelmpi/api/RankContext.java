package io.github.camelmpi.api;

import java.util.Map;
import java.util.Optional;

/** Where a task runs. */
public interface RankContext {

    /** This rank's number in the world. */
    int rank();

    /** How many ranks the world has. */
    int size();

    /** The machine's name. */
    String host();

    /** This rank's number among the ranks on its machine. */
    int localRank();

    /** This rank's device, as {@code CUDA_VISIBLE_DEVICES} would name it, when the world was given devices. */
    Optional<String> device();

    /** The world's {@code taskProperties}. */
    Map<String, String> properties();

    /**
     * This rank's instance of another task, started. Call it from the task's own thread.
     *
     * @throws InvalidInputException if there is none; the message names the known ones
     */
    Task<?, ?> task(String name);
}
