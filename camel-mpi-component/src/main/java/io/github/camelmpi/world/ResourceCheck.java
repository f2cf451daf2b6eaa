package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.world.schedule.TaskResources;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a task asks for, and refuses what the world's options already rule out. */
record ResourceCheck(RankSettings settings) {
    static TaskResources of(TaskSpec spec) {
        if (spec.cpusPerTask().isEmpty()
                && spec.gpusPerTask().isEmpty()
                && spec.mpiRanks().isEmpty()
                && !spec.pin()) {
            return TaskResources.NONE;
        }
        int share = spec.gpusPerTask().isEmpty()
                ? -1
                : (int) (spec.gpusPerTask().getAsDouble() * TaskResources.WHOLE_DEVICE + 1e-6);
        return new TaskResources(
                spec.cpusPerTask().orElse(1), share, spec.mpiRanks().orElse(0), spec.pin());
    }

    void check(TaskSpec spec, TaskResources resources) {
        if (resources.mpiRanks() > 0 && !(rule(spec) instanceof ProgramSpec.OneShot)) {
            throw new InvalidInputException("mpiRanks is for a program that starts once per task, and " + spec.name()
                    + " is none; a Java task has ranksPerTask");
        }
        if (resources.pinned() && rule(spec) == null) {
            throw new InvalidInputException(
                    "pin is for programs, and " + spec.name() + " is none; bindTo binds the ranks themselves");
        }
        String devices = Objects.requireNonNullElse(settings.devices(), "");
        if (resources.devices() > 0 && !Devices.isAuto(devices)) {
            int listed =
                    devices.isBlank() ? 0 : Set.copyOf(Devices.listed(devices)).size();
            if (listed < resources.devices()) {
                throw new InvalidInputException("task " + spec.name() + " can never start with " + resources + ": "
                        + (listed == 0
                                ? "the world has no devices; set devices to auto or to a list"
                                : "devices lists only " + listed));
            }
        }
    }

    /** A program on several ranks is often an MPI program, which would then do all its work several times. */
    Optional<String> advice(TaskSpec spec) {
        return spec.ranksPerTask() > 1 && rule(spec) != null
                ? Optional.of(
                        "ranksPerTask (--ranks-per-trial) starts " + spec.ranksPerTask()
                                + " separate copies of the program. To start an MPI program as one job, use mpiRanks (--mpi-ranks); for threads, cpusPerTask (--cpus-per-task).")
                : Optional.empty();
    }

    private ProgramSpec.@Nullable ResultRule rule(TaskSpec spec) {
        return settings.programs().specs().stream()
                .filter(program -> program.name().equals(spec.name()))
                .map(ProgramSpec::resultRule)
                .findFirst()
                .orElse(null);
    }
}
