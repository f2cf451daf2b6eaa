package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;
import org.jspecify.annotations.Nullable;

/**
 * Where one job of the pool stands.
 *
 * @param batchId its id in the batch system, if it has one
 * @param reason why it waits, is launched again or has failed
 */
public record JobReport(
        RankRange ranks,
        Stage stage,
        @Nullable String batchId,
        @Nullable String reason) {

    public enum Stage {
        IDLE,
        QUEUED,
        LAUNCHING,
        RUNNING,
        DRAINING,
        RELAUNCHING,
        FAILED
    }
}
