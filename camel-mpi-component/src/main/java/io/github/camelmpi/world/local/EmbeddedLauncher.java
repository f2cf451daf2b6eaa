package io.github.camelmpi.world.local;

import io.github.camelmpi.transport.threads.ThreadTransport;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import java.nio.file.Path;
import java.util.Map;

/** Runs the ranks as threads of the host, over the same link and frames as any other launcher. */
public record EmbeddedLauncher(int size) implements Launcher {

    @Override
    public boolean isInProcess() {
        return true;
    }

    @Override
    public Job launch(RankRange ranks, Path directory, Map<String, String> environment) {
        return ThreadJob.start(ThreadTransport.create(ranks.size()), environment);
    }
}
