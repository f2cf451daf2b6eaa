package io.github.camelmpi.world;

import io.github.camelmpi.world.remote.FileTransfer;
import io.github.camelmpi.world.remote.RemoteCluster;

/** Gives the internal file transfer its public face. */
final class ClusterFiles extends FileTransfer implements RemoteFiles {

    ClusterFiles(RemoteCluster cluster) {
        super(cluster);
    }
}
