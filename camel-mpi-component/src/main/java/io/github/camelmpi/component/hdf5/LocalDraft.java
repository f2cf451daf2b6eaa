package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.support.concurrent.PathTurn;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A draft on a file system that the host shares with the ranks, so that the host publishes it. */
final class LocalDraft implements Draft {

    private final PathTurn turn;
    private final TargetFile target;
    private final TemporaryFolder folder;

    LocalDraft(Path file, FileExist fileExist, boolean keyed) throws IOException, InterruptedException {
        Path path = TargetFile.locate(file);
        turn = new PathTurn(fileExist.keeps() || keyed ? path : null);
        try {
            target = TargetFile.claim(path, fileExist, keyed);
            folder = TemporaryFolder.create(target.folder(), ".camel-mpi-write-");
        } catch (IOException | RuntimeException e) {
            turn.close();
            throw e;
        }
    }

    @Override
    public TargetFile target() {
        return target;
    }

    @Override
    public Path staging() {
        return folder.path();
    }

    @Override
    public Path spool() {
        return folder.path();
    }

    @Override
    public Path inputs() {
        return folder.path();
    }

    @Override
    public long publish(Path draft, boolean sync, Runnable commit) throws IOException, InterruptedException {
        long bytes = Files.size(draft);
        target.publish(draft, sync, commit);
        return bytes;
    }

    @Override
    public void close() {
        try (turn) {
            folder.close();
        }
    }
}
