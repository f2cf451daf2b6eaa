package io.github.camelmpi.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.DoubleBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class HugeArraysTest {

    /** Returns how many elements are wrong. */
    public static final class BroadcastAndSum implements Task<Integer, Long> {
        @Override
        public Long run(Integer length, TaskContext context) {
            Communicator pair = context.communicator();
            double[] data = new double[length];
            Arrays.setAll(data, i -> pair.rank() == 1 ? i : -1);
            pair.inPlace().broadcast(DoubleBuffer.wrap(data), 1);
            pair.inPlace().allReduce(DoubleBuffer.wrap(data), Reduction.sum());
            return IntStream.range(0, length).filter(i -> data[i] != 2.0 * i).count();
        }
    }

    @Test
    void anArrayPastTwoGibibytesIsSplit() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(2);
        configuration.setHeap("2400m");
        configuration.setJvmOptions("-Xmn100m");
        // A JVM can stand still while the system gives it that much memory.
        configuration.setHeartbeatTimeout(Duration.ofMinutes(4));
        configuration.setTasks(Map.of("huge", BroadcastAndSum.class.getName()));
        try (World world = World.create(configuration)) {
            assertThat(world.all(TaskSpec.of("huge"), (1 << 28) + 1001).await()).containsExactly(0L, 0L);
        }
    }
}
