package io.github.camelmpi.world.schedule;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.wire.frame.ResourceGrant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at a task that has one or more workers of one job to itself. */
final class GroupAttempt {
    final List<Worker> members;

    /** The members that are sent the task. The others only lend it their cores. */
    final List<Worker> runners;

    /** What each of its processes was given, if it asked for resources. */
    final List<ResourceGrant.Slot> slots;

    /** Answers that the owner has not been given, because the task may still run again. */
    final List<Completion> withheld = new ArrayList<>();

    private int answered;
    private @Nullable Completion verdict;
    private boolean hasRootCause;

    GroupAttempt(List<Worker> members, List<Worker> runners, List<ResourceGrant.Slot> slots) {
        this.members = members;
        this.runners = runners;
        this.slots = slots;
    }

    /** What the runner at that place is told that it has. */
    @Nullable
    ResourceGrant grant(int place, TaskResources resources) {
        boolean mpiJob = resources.mpiRanks() > 0;
        return slots.isEmpty()
                ? null
                : new ResourceGrant(mpiJob ? slots : List.of(slots.get(place)), mpiJob || resources.pinned(), mpiJob);
    }

    /** @param secondary whether it is a failure that only followed from another member's */
    void answer(Worker member, Completion completion, boolean secondary) {
        answered++;
        if (completion.succeeded()) {
            verdict = verdict == null && member.equals(members.get(0)) ? completion : verdict;
        } else if (verdict == null || verdict.succeeded() || (!hasRootCause && !secondary)) {
            verdict = completion;
            hasRootCause = !secondary;
        }
    }

    boolean hasAnswers() {
        return answered > 0;
    }

    boolean isComplete() {
        return answered == runners.size();
    }

    /** The first failure that did not follow from another, or else the first member's result. */
    Completion verdict() {
        return requireNonNull(verdict);
    }
}
