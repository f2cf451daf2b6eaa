package io.github.camelmpi.world.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A process that outlives the host just long enough to cancel its jobs, should the host be killed. */
final class ExitWatcher implements AutoCloseable {

    /** The pipe from the host closes when the host dies. */
    private static final String WATCH = """
            read -r _
            script=$1 folder=$2
            shift 2
            [ -z "$folder" ] || rm -rf -- "$folder"
            printf %s "$script" | "$@"
            """;

    private final Process watcher;

    /** @param folder a temporary folder of the host, which goes too */
    ExitWatcher(List<String> shell, RemoteScript cleanUp, Optional<Path> folder) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "/bin/sh",
                "-c",
                WATCH,
                "camel-mpi-watcher",
                cleanUp.toString(),
                folder.map(Path::toString).orElse("")));
        command.addAll(shell);
        watcher = new ProcessBuilder(AgentProcess.inOwnSession(command))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Has it clean up now, in the background, as after the host's death. */
    void trigger() {
        try {
            watcher.getOutputStream().close();
        } catch (IOException e) {
            ClusterLog.LOG.debug("The watcher has gone", e);
        }
    }

    /** Dismisses it. */
    @Override
    public void close() {
        watcher.toHandle().destroyForcibly();
    }
}
