package io.github.camelmpi.world.schedule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at a task that runs on several workers of one job at once. */
final class GroupAttempt {

    final List<Worker> members;

    /** Answers that the owner has not been given, because the task may still run again. */
    final List<Completion> withheld = new ArrayList<>();

    private int answered;
    private @Nullable Completion verdict;
    private boolean hasRootCause;

    GroupAttempt(List<Worker> members) {
        this.members = members;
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
        return answered == members.size();
    }

    /** The first failure that did not follow from another, or else the first member's result. */
    Completion verdict() {
        return requireNonNull(verdict);
    }
}
