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

/** Copies a result's file to the host. Where the ranks share the host's files that is a plain copy, so one route serves both. */
final class Fetcher {

    private Fetcher() {}

    static void copy(World world, Path file, Path to) {
        Optional<RemoteFiles> remote = world.remoteFiles();
        if (remote.isPresent()) {
            remote.get().fetch(file, to);
            return;
        }
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException("cannot fetch " + file + ": it is not a file");
        }
        Path target = TargetFile.locate(to);
        try (TemporaryFolder folder = TemporaryFolder.create(target.resolveSibling(""), ".camel-mpi-fetch-")) {
            if (!target.equals(file.toRealPath())) {
                Files.move(Files.copy(file, folder.path().resolve("partial")), target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new MpiException("cannot fetch " + file + " to " + to + ": " + FileErrors.reason(e), e);
        }
    }
}
