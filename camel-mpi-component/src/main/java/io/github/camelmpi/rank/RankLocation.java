package io.github.camelmpi.rank;

import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.support.machine.Cores;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.support.machine.Machine;
import io.github.camelmpi.wire.frame.RankHardware;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a rank runs.
 *
 * @param localRank its number among the ranks on its machine
 * @param device as {@code CUDA_VISIBLE_DEVICES} or AMD's variable would name it; null when the world was given no devices
 */
public record RankLocation(
        String host, int localRank, @Nullable String device) {

    /**
     * Reads a rank's location from its launcher's variables. Without any, all ranks are taken to share this machine.
     *
     * @param rank its number in the world
     * @param devices the option of that name; a machine's devices go to its ranks round-robin
     */
    public static RankLocation detect(
            int rank, int rankInJob, @Nullable String devices, Map<String, String> environment) {
        String given = System.getProperty(RankEnvironment.LOCAL_RANKS);
        int localRank = given != null
                ? Integer.parseInt(given.split(",", -1)[rankInJob])
                : RankEnvironment.localRank(environment).orElse(rank);
        if (devices == null || devices.isBlank()) {
            return new RankLocation(Machine.name(), localRank, null);
        }
        List<String> available = Devices.resolve(devices, environment);
        return new RankLocation(Machine.name(), localRank, available.get(localRank % available.size()));
    }

    /** Its core, and all devices of its machine. Ranks that may run on the same cores take one each, in turn. */
    RankHardware hardware(@Nullable String devices, Map<String, String> environment) {
        List<Integer> cores = Cores.allowed();
        return new RankHardware(
                environment.getOrDefault("SLURMD_NODENAME", host),
                environment.getOrDefault("SLURM_JOB_ID", ""),
                cores.isEmpty() ? -1 : cores.get(localRank % cores.size()),
                devices == null || devices.isBlank()
                        ? List.of()
                        : Devices.resolve(devices, environment).stream()
                                .distinct()
                                .toList());
    }
}
