package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The host's hold on an unfinished file, from the claim of its path until it is published or dropped. */
public interface Draft extends AutoCloseable {

    /** Claims the path. Writes of one host that add to a file or have a key take turns, so this may wait. */
    static Draft open(World world, TaskSpec write, Path file, FileExist fileExist, boolean keyed)
            throws IOException, InterruptedException {
        Optional<RemoteFiles> remote = world.remoteFiles();
        return remote.isPresent()
                ? new RemoteDraft(world, remote.get(), write, file, fileExist, keyed)
                : new LocalDraft(file, fileExist, keyed);
    }

    TargetFile target();

    /** Where the ranks write. */
    Path staging();

    /** Where the host leaves what is too long to send. */
    Path spool();

    /** Where the ranks find that, after {@link #sendInputs}. */
    Path inputs();

    default void sendInputs() {}

    /**
     * Returns the file's size.
     *
     * @param commit runs before the file appears, and may throw to prevent that
     */
    long publish(Path draft, boolean sync, Runnable commit) throws IOException, InterruptedException;

    @Override
    void close();
}
