package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.program.TrialVariables;
import java.util.Optional;

/** The context of a run that may be asked to stop early, as a pruned trial is. */
public interface Stoppable {

    /** As {@link TaskContext#report}, from any thread, and also once the run has been asked to stop. */
    void send(long step, double loss);

    /** Sets what tells the run's program to stop. It replaces an earlier action, and must not block. */
    void whenAskedToStop(Runnable action);

    /** The context as such, if it is a trial's. */
    static Optional<Stoppable> of(TaskContext context) {
        return context instanceof Stoppable run && TrialVariables.isTrial(context.variables())
                ? Optional.of(run)
                : Optional.empty();
    }
}
