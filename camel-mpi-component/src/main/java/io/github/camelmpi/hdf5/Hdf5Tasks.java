package io.github.camelmpi.hdf5;

import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskProvider;
import io.github.camelmpi.hdf5.publish.ClaimTask;
import io.github.camelmpi.hdf5.publish.PublishTask;
import io.github.camelmpi.hdf5.write.WriteRunner;
import java.util.Map;

/** Offers the tasks that write, publish and read. None loads jhdf5 before it runs. */
public final class Hdf5Tasks implements TaskProvider {

    public static final String WRITE = "camel-mpi.write";
    public static final String READ = "camel-mpi.read";

    @Override
    public Map<String, Task<?, ?>> tasks(RankContext rank) {
        return Map.of(
                WRITE,
                new WriteRunner(),
                READ,
                new ReadRunner(),
                ClaimTask.NAME,
                new ClaimTask(),
                PublishTask.NAME,
                new PublishTask());
    }
}
