package io.github.camelmpi.it.faults;

import io.github.camelmpi.it.contract.WorldContract;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Finds and signals the processes of a world that the test made. */
final class Processes {

    private Processes() {}

    /** Waits until the ranks run, and gives their process ids. */
    static List<Long> ranks(World world) {
        AtomicReference<WorldStatus> status = new AtomicReference<>();
        WorldContract.until(() -> status.updateAndGet(earlier -> world.status()).state() == WorldStatus.State.RUNNING);
        return status.get().ranks().stream().map(WorldStatus.Rank::pid).toList();
    }

    static long launcherOf(long rank) {
        ProcessHandle above =
                ProcessHandle.of(rank).flatMap(ProcessHandle::parent).orElseThrow();
        // MPICH's has a proxy and a shell below it.
        return above.info().command().orElseThrow().matches(".*/(.{0,2}sh|hydra_pmi_proxy)")
                ? launcherOf(above.pid())
                : above.pid();
    }

    static void kill(long pid) {
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
    }

    static void signal(String name, long pid) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor();
    }

    /** A zombie, which a container's first process may never collect, does not count. */
    static boolean isAlive(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
            return stat.charAt(stat.lastIndexOf(')') + 2) != 'Z';
        } catch (IOException gone) {
            return false;
        }
    }
}
