package io.github.camelmpi.world.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A process that outlives the host just long enough to cancel its jobs, should the host be killed. */
final class ExitWatcher implements AutoCloseable {

    /** The pipe from the host, which names folders, closes when the host dies. */
    private static final String WATCH = """
            folders=
            while IFS= read -r folder; do folders="$folders$folder
            "; done
            printf %s "$folders" | while IFS= read -r folder; do rm -rf -- "$folder"; done
            script=$1
            shift
            printf %s "$script" | "$@"
            """;

    private final Process watcher;

    ExitWatcher(List<String> shell, RemoteScript cleanUp) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("/bin/sh", "-c", WATCH, "camel-mpi-watcher", cleanUp.toString()));
        command.addAll(shell);
        watcher = new ProcessBuilder(AgentProcess.inOwnSession(command))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Has it remove a temporary folder of the host too. */
    void alsoRemove(Path folder) {
        try {
            if (!folder.toString().contains("\n")) {
                watcher.outputWriter().append(folder + "\n").flush();
            }
        } catch (IOException e) {
            ClusterLog.LOG.debug("The watcher has gone", e);
        }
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
