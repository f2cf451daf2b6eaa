package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.world.TaskSpec;
import java.util.HashMap;
import java.util.Map;

/** Adds up the latest progress of each rank. */
public final class ProgressSum implements TaskSpec.ProgressListener {

    private record Count(long done, long total) {}

    private static final Count NONE = new Count(0, 0);

    private final WriteInput.Progress listener;
    private final Map<Integer, Count> latest = new HashMap<>();
    private Count sum = NONE;

    public ProgressSum(WriteInput.Progress listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void progressed(int rank, long done, long total) {
        Count earlier = latest.getOrDefault(rank, NONE);
        latest.put(rank, new Count(done, total));
        sum = new Count(sum.done() + done - earlier.done(), sum.total() + total - earlier.total());
        listener.progressed(sum.done(), sum.total());
    }
}
