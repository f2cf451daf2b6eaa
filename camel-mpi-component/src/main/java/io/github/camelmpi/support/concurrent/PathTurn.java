package io.github.camelmpi.support.concurrent;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One user's turn at a file or a folder, among the threads of this process. */
public final class PathTurn implements AutoCloseable {
    private static final Set<Path> TAKEN = new HashSet<>();

    private @Nullable Path path;

    /** Waits for the turn, unless the path is null. */
    public PathTurn(@Nullable Path path) throws InterruptedException {
        synchronized (TAKEN) {
            while (path != null && !TAKEN.add(path)) {
                TAKEN.wait();
            }
            this.path = path;
        }
    }

    @Override
    public void close() {
        synchronized (TAKEN) {
            if (path != null) {
                TAKEN.remove(path);
                path = null;
                TAKEN.notifyAll();
            }
        }
    }
}
