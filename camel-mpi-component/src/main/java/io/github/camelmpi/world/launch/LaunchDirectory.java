package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.TemporaryFolder;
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

    private final TemporaryFolder folder;

    private LaunchDirectory(TemporaryFolder folder) {
        this.folder = folder;
    }

    /** Makes one among the temporary files, with a path short enough for a Unix socket. */
    public static LaunchDirectory create() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        boolean fits = temporary.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PARENT;
        return createIn(fits ? temporary : Path.of("/tmp"));
    }

    /** Makes one in memory, where the machine allows it. */
    static Optional<LaunchDirectory> createInMemory() {
        return Files.isWritable(SHARED_MEMORY) ? Optional.of(createIn(SHARED_MEMORY)) : Optional.empty();
    }

    static LaunchDirectory createIn(Path parent) {
        try {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            return new LaunchDirectory(TemporaryFolder.create(parent, PREFIX));
        } catch (IOException e) {
            throw new WorldUnavailableException("cannot make a folder for the launch in " + parent + ": " + e, e);
        }
    }

    public Path path() {
        return folder.path();
    }

    @Override
    public void close() {
        folder.close();
    }
}
