package io.github.camelmpi.component.monitoring;

import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldStatus;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.camel.health.HealthCheckResultBuilder;
import org.apache.camel.impl.health.AbstractHealthCheck;
import org.jspecify.annotations.Nullable;

/**
 * Not ready from the moment the world is broken until its ranks run again. An application that is not ready is sent no
 * work, and only work would launch the world again, so the check itself asks for that.
 */
final class WorldHealthCheck extends AbstractHealthCheck {

    private final World world;
    private final Supplier<Future<?>> relaunch;
    private @Nullable Future<?> attempt;
    private @Nullable String problem;

    WorldHealthCheck(String name, World world, Supplier<Future<?>> relaunch) {
        super("camel", "mpi:" + name);
        this.world = world;
        this.relaunch = relaunch;
    }

    @Override
    public boolean isLiveness() {
        return false;
    }

    @Override
    protected synchronized void doCall(HealthCheckResultBuilder result, Map<String, Object> options) {
        WorldStatus status = world.status();
        switch (status.state()) {
            case BROKEN -> {
                problem = Objects.requireNonNullElse(status.problem(), "the world is broken");
                if (attempt == null || attempt.isDone()) {
                    attempt = relaunch.get();
                }
            }
            case CLOSED -> problem = "the world has been closed";
            case RUNNING, IDLE -> problem = null;
            case LAUNCHING, RELAUNCHING -> {
                // A job that Slurm has accepted may wait for hours, and that is no fault.
                if (world.jobs().stream()
                        .anyMatch(job -> job.state() == JobStatus.State.QUEUED && job.slurmJobId() != null)) {
                    problem = null;
                }
            }
        }
        result.detail("state", status.state().name())
                .detail("ranks", status.ranks().size())
                .detail("restarts", status.restarts())
                .detail("jobs", world.jobs().stream().map(JobStatus::toString).toList());
        if (problem == null) {
            result.up();
        } else {
            // Spring Boot shows the details of a check, and not its message.
            result.down().message(problem).detail("problem", problem);
        }
    }
}
