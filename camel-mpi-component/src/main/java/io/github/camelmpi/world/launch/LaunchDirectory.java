package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The folders that one launch keeps its socket, scripts and shared memory in. */
public final class LaunchDirectory implements AutoCloseable {

    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final String PREFIX = "camel-mpi-launch-";

    /** A socket's path has room for 103 bytes; this leaves enough for the folder's name and the socket's. */
    private static final int LONGEST_PARENT = 30;

    private static final String OTHER_TEMPORARY = "set TMPDIR (in an application, java.io.tmpdir) to another folder,"
            + " with a path of at most " + LONGEST_PARENT + " characters";

    private final TemporaryFolder folder;
    private final Path parent;
    private final String remedy;

    private LaunchDirectory(TemporaryFolder folder, Path parent, String remedy) {
        this.folder = folder;
        this.parent = parent;
        this.remedy = remedy;
    }

    /** Makes one among the temporary files, with a path short enough for a Unix socket. */
    public static LaunchDirectory create() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        boolean fits = temporary.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PARENT;
        return createIn(fits ? temporary : Path.of("/tmp"));
    }

    /** Makes one in memory, where the machine allows it. */
    static Optional<LaunchDirectory> createInMemory() {
        return Files.isWritable(SHARED_MEMORY)
                ? Optional.of(createIn(SHARED_MEMORY, "have it enlarged, as with Docker's --shm-size"))
                : Optional.empty();
    }

    /** Makes one that other machines see. */
    static LaunchDirectory createShared(Path parent) {
        return createIn(parent, "set sharedDirectory to another folder");
    }

    static LaunchDirectory createIn(Path parent) {
        return createIn(parent, OTHER_TEMPORARY);
    }

    private static LaunchDirectory createIn(Path parent, String remedy) {
        try {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            return new LaunchDirectory(TemporaryFolder.create(parent, PREFIX), parent, remedy);
        } catch (IOException e) {
            throw unusable(parent, e, remedy);
        }
    }

    /** The error for a folder that the launch's files cannot be written to. */
    WorldUnavailableException unusable(IOException cause) {
        return unusable(parent, cause, remedy);
    }

    private static WorldUnavailableException unusable(Path parent, IOException cause, String remedy) {
        return new WorldUnavailableException(
                "cannot write the files that start the ranks in " + parent + ": " + FileErrors.reason(cause)
                        + ". Make room there, or " + remedy,
                cause);
    }

    public Path path() {
        return folder.path();
    }

    @Override
    public void close() {
        folder.close();
    }
}
