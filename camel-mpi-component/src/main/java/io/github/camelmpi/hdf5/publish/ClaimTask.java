package io.github.camelmpi.hdf5.publish;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Begins a write for a host that does not see the file: it claims the path, and makes a staging folder beside it. No
 * process lives from here to the end of the write, so the folder names its owner: a path that the host removes after the
 * write, and that goes with its world.
 */
public final class ClaimTask implements Task<ClaimTask.Request, ClaimTask.Claim> {

    public static final String NAME = "camel-mpi.claim";

    private static final String PREFIX = ".camel-mpi-remote-";
    private static final String OWNER = "owner";

    public record Request(Path file, FileExist fileExist, boolean keyed, Path owner) implements PlainRecord {}

    public record Claim(TargetFile target, Path staging) implements PlainRecord {}

    @Override
    public Claim run(Request request, TaskContext context) {
        try {
            TargetFile target =
                    TargetFile.claim(TargetFile.locate(request.file()), request.fileExist(), request.keyed());
            removeAbandoned(target.folder());
            Path staging = Files.createTempDirectory(target.folder(), PREFIX);
            Files.createSymbolicLink(staging.resolve(OWNER), Files.createDirectories(request.owner()));
            return new Claim(target, staging);
        } catch (IOException e) {
            throw TargetFile.cannotWrite(request.file(), e);
        }
    }

    private static void removeAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path other : others) {
                if (Files.isSymbolicLink(other.resolve(OWNER)) && Files.notExists(other.resolve(OWNER))) {
                    TemporaryFolder.remove(other);
                }
            }
        }
    }
}
