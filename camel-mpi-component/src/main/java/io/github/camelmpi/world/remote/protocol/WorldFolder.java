package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.wire.link.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A world's owner-only folder on the cluster's shared file system, and the files in it through which the agent and the
 * pilots find each other. {@code remote.sh} knows the same names.
 */
public record WorldFolder(Path path) {

    /** What a pilot and the agent prove to each other. It never leaves the cluster. */
    public Secret secret() throws IOException {
        return new Secret(Files.readString(path.resolve("secret")).strip());
    }

    /** It holds the seconds for which it is good, and the agent rewrites it for as long as the host is heard. */
    public Path lease() {
        return path.resolve("lease");
    }

    /** A pilot is wanted for as long as its script exists. */
    public Path script(int pilot) {
        return path.resolve(pilot + ".sh");
    }

    /** Where a pilot listens. */
    public Path address(int pilot) {
        return path.resolve(pilot + ".address");
    }

    /** A pilot's script leaves it when it ends. */
    public Path ended(int pilot) {
        return path.resolve(pilot + ".ended");
    }

    /** What a pilot's script has printed. */
    public Path output(int pilot) {
        return path.resolve(pilot + ".out");
    }
}
