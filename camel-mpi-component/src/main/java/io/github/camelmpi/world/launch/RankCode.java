package io.github.camelmpi.world.launch;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The classes that every launch of a world runs. */
public interface RankCode extends AutoCloseable {

    /** It may wait, and throws if they cannot be had. */
    List<Path> classPath();

    default String mainClass() {
        return "io.github.camelmpi.rank.RankMain";
    }

    /** What must be removed if the host is killed. */
    default Optional<Path> temporaryFolder() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
