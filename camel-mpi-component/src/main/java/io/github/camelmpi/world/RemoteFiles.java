package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.world.remote.Staging;
import java.nio.file.Path;
import java.util.List;

/**
 * The cluster's files, for a host that does not share them. Paths on the cluster are absolute. Calls go to the login
 * node, need no ranks, and outlast a dropped connection. They throw {@link io.github.camelmpi.api.MpiException} on failure.
 */
public interface RemoteFiles {

    /** The ranks' working directory. */
    Path directory();

    /**
     * The place on the cluster for a path of the host, relative to {@link #directory}. What is below the host's working
     * directory keeps its relative path; any other path is taken whole, without its first slash.
     */
    @Internal
    static Path counterpart(Path onHost) {
        return Staging.relative(onHost);
    }

    /** The path with its symbolic links resolved, as far as it exists. */
    @Internal
    Path resolveLinks(Path remote);

    /** The names in a folder; none if it does not exist. */
    List<String> list(Path folder);

    /** Copies a file to the cluster, or a folder's files into a folder there. Each appears whole or not at all. */
    void upload(Path local, Path remote);

    /** Copies a file to the host, where it appears whole or not at all. */
    void fetch(Path remote, Path local);

    /** A path that nothing has yet, and that is removed with the world at the latest. */
    @Internal
    Path temporaryPath();

    /** Removes a file or a folder, if it exists. */
    void delete(Path remote);

    /** Runs a script for bash on the login node, after the prologue, and returns what it printed. */
    String run(String script);
}
