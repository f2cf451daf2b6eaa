package io.github.camelmpi.world;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One job of a world at one moment.
 *
 * @param size how many ranks it has, from {@code firstRank} on
 * @param slurmJobId its id in the queue, under sbatch
 * @param reason why it is pending, is launched again or has failed
 */
public record JobStatus(
        int firstRank,
        int size,
        State state,
        @Nullable String slurmJobId,
        @Nullable String reason) {

    /** The stages of a job's life. */
    public enum State {
        /** It is not needed. */
        IDLE,
        /** It waits for its machines. */
        QUEUED,
        LAUNCHING,
        RUNNING,
        /** It finishes its tasks and takes no others, since its wall time is near or its successor runs. */
        DRAINING,
        RELAUNCHING,
        /** It is left out until a pause has passed. */
        FAILED
    }

    /** One line, such as {@code ranks 0 to 3: queued: Slurm job 17 is pending (Resources)}. */
    @Override
    public String toString() {
        String detail = reason != null ? ": " + reason : slurmJobId != null ? " as Slurm job " + slurmJobId : "";
        return new RankRange(firstRank, size) + ": " + state.name().toLowerCase(Locale.ROOT) + detail;
    }
}
