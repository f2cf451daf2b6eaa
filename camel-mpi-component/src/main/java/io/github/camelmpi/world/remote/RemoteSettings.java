package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.launch.LaunchOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a world reaches its cluster.
 *
 * @param ssh the command's words; none if the host is on the cluster
 * @param directory the ranks' working directory, perhaps relative to the home folder
 * @param sharedDirectory where staged jars and the world's own files go; by default a hidden folder in {@code directory}
 * @param sbatch null if the ranks are launched on the login node itself
 * @param patient whether calls for files wait for as long as the login node cannot be reached
 */
public record RemoteSettings(
        List<String> ssh,
        String directory,
        @Nullable String sharedDirectory,
        String prologue,
        LaunchOptions launch,
        @Nullable SbatchOptions sbatch,
        Duration reconnectTimeout,
        long launchTimeoutNanos,
        long heartbeatNanos,
        boolean patient) {

    /** The command that starts a bash on the cluster, which reads its script from standard input. */
    List<String> shell() {
        return ssh.isEmpty()
                ? List.of("bash")
                : Stream.concat(ssh.stream(), Stream.of("bash")).toList();
    }

    /** What messages call the way there. */
    String route() {
        return ssh.isEmpty() ? "the agent on this machine" : "`" + CommandLines.quote(ssh) + "`";
    }
}
