package io.github.camelmpi.rank;

import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.support.Preloader;
import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.transport.Transports;
import java.io.EOFException;
import java.io.IOException;

/** The entry point of a rank that a launcher started. */
public final class RankMain {

    private RankMain() {}

    public static void main(String[] args) {
        Preloader.start(RankEnvironment.localRank(System.getenv()).orElse(0) == 0);
        // JNA would unpack its library in the home folder, which all the ranks of a cluster share.
        System.getProperties().putIfAbsent("jna.tmpdir", System.getProperty("java.io.tmpdir"));
        try {
            Transport transport = Transports.open();
            if (Rank.serve(transport, System.getenv(), RankMain::halt)) {
                transport.close();
            }
        } catch (RuntimeException | Error e) {
            halt(e);
        }
        endChildren();
        // A task may have left threads behind.
        System.exit(0);
    }

    /** Ends this process at once. MPI cannot be finalised without the other ranks, and a shutdown hook might hang. */
    public static void halt(Throwable cause) {
        try {
            if (!(cause instanceof IOException)) {
                cause.printStackTrace();
            } else if (!(cause instanceof EOFException)) {
                System.err.println(cause.getMessage());
            }
            endChildren();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** The programs' reaper is spared: it still has to find what they detached. */
    private static void endChildren() {
        ProcessHandle.current()
                .descendants()
                .filter(child -> !child.info().commandLine().orElse("").contains("camel-mpi-reaper"))
                .forEach(ProcessHandle::destroyForcibly);
    }
}
