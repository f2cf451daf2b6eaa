package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.folder.TemporaryFolder;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * The host's copy of a result's file, which is hidden until it is published. Where the ranks share the host's files it
 * is a plain copy, so one route serves both.
 */
final class FetchedFile implements AutoCloseable {

    private final Path target;
    private final TemporaryFolder folder;
    private final Path hidden;

    FetchedFile(Path to) {
        target = TargetFile.locate(to);
        try {
            folder = TemporaryFolder.create(target.resolveSibling(""), ".camel-mpi-fetch-");
        } catch (IOException e) {
            throw TargetFile.cannotWrite(target, e);
        }
        hidden = folder.path().resolve("copy");
    }

    void fetch(World world, Path file) {
        Optional<RemoteFiles> remote = world.remoteFiles();
        if (remote.isPresent()) {
            remote.get().fetch(file, hidden);
            return;
        }
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException("cannot fetch " + file + ": it is not a file");
        }
        try {
            Files.copy(file, hidden);
        } catch (IOException e) {
            throw new MpiException("cannot fetch " + file + " to " + target + ": " + FileErrors.reason(e), e);
        }
    }

    /** @param original is left alone, should it be at the copy's path */
    void publish(World world, Path original) {
        try {
            if (world.remoteFiles().isPresent() || !target.equals(original.toRealPath())) {
                Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw TargetFile.cannotWrite(target, e);
        }
    }

    @Override
    public void close() {
        folder.close();
    }
}
