package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.publish.ClaimTask;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.PublishTask;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.support.concurrent.PathTurn;
import io.github.camelmpi.support.folder.TemporaryFolder;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A draft on a cluster whose files the host does not see. A rank claims its path, and a rank publishes it. */
final class RemoteDraft implements Draft {

    private final World world;
    private final RemoteFiles files;
    private final @Nullable String communicator;
    private final Path inputs;
    private final PathTurn turn;
    private final TemporaryFolder spool;
    private final ClaimTask.Claim claim;

    RemoteDraft(World world, RemoteFiles files, TaskSpec write, Path file, FileExist fileExist, boolean keyed)
            throws IOException, InterruptedException {
        this.world = world;
        this.files = files;
        communicator = write.communicator().orElse(null);
        inputs = files.temporaryPath();
        turn = new PathTurn(fileExist.keeps() || keyed ? files.resolveLinks(file) : null);
        try {
            claim = world.call(
                    task(ClaimTask.NAME), new ClaimTask.Request(file, fileExist, keyed, inputs), ClaimTask.Claim.class);
            spool = TemporaryFolder.create(Path.of(System.getProperty("java.io.tmpdir")), "camel-mpi-write-");
        } catch (IOException | RuntimeException e) {
            turn.close();
            throw e;
        }
    }

    @Override
    public TargetFile target() {
        return claim.target();
    }

    @Override
    public Path staging() {
        return claim.staging();
    }

    @Override
    public Path spool() {
        Path folder = spool.path().resolve("inputs");
        folder.toFile().mkdir();
        return folder;
    }

    @Override
    public Path inputs() {
        return inputs;
    }

    @Override
    public void sendInputs() {
        files.upload(spool(), inputs);
    }

    @Override
    public long publish(Path draft, boolean sync, Runnable commit) {
        commit.run();
        return world.call(task(PublishTask.NAME), new PublishTask.Request(claim.target(), draft, sync), Long.class);
    }

    @Override
    public void close() {
        // A write that was cancelled cleans up too.
        boolean interrupted = Thread.interrupted();
        try (turn;
                spool) {
            files.delete(inputs);
            files.delete(claim.staging());
        } catch (MpiException e) {
            LoggerFactory.getLogger(RemoteDraft.class).debug("The next write will remove {}", claim.staging(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private TaskSpec task(String name) {
        return TaskSpec.of(name).withCommunicator(communicator);
    }
}
