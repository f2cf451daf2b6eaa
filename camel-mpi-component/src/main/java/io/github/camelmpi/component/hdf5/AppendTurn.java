package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.hdf5.publish.FileExist;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One write's turn to add to a file, among the writes of this host. */
final class AppendTurn implements AutoCloseable {

    private static final Set<Path> TAKEN = new HashSet<>();

    private final @Nullable Path path;

    /** Waits for the turn, if the write adds to the file. */
    AppendTurn(Path file, FileExist fileExist) throws InterruptedException {
        path = fileExist == FileExist.Append ? file : null;
        synchronized (TAKEN) {
            while (path != null && !TAKEN.add(path)) {
                TAKEN.wait();
            }
        }
    }

    @Override
    public void close() {
        synchronized (TAKEN) {
            if (path != null && TAKEN.remove(path)) {
                TAKEN.notifyAll();
            }
        }
    }
}
