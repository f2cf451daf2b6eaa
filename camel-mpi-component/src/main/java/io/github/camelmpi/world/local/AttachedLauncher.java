package io.github.camelmpi.world.local;

import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes this process rank 0 of the job that it runs in. The other ranks are already waiting for it. */
public final class AttachedLauncher implements Launcher {

    private final Transport transport;
    private volatile @Nullable Job job;

    public AttachedLauncher(Transport transport) {
        this.transport = transport;
    }

    @Override
    public int size() {
        return transport.world().size();
    }

    @Override
    public boolean isInProcess() {
        return true;
    }

    @Override
    public boolean canRelaunch() {
        return false;
    }

    @Override
    public Job launch(RankRange ranks, Path directory, Map<String, String> environment) {
        Job started = ThreadJob.start(List.of(transport), environment);
        job = started;
        return started;
    }

    /** Whether every rank has stopped in good order, so that MPI can be finalised. */
    public boolean stoppedInOrder() {
        Job started = job;
        return started != null
                && started.exit().isDone()
                && started.exit().join().status() == 0;
    }
}
