package io.github.camelmpi.sweep;

import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.StatusSnapshot;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sweep as its folder's status file shows it. The sweep's thread tells it, and the file's thread asks. */
final class SweepStatus implements StatusFile.Source {
    private final Optional<String> exchangeId;
    private final ErrorTally errors = new ErrorTally();
    private long done;
    private long failed;
    private long ran;
    private long total;
    private long journalBytes;
    private @Nullable Duration timeLeft;

    SweepStatus(TaskSpec task, List<Trial> earlier) {
        exchangeId = task.exchangeId();
        earlier.forEach(this::count);
    }

    /** @param journalled the length of the journal, with this trial in it */
    synchronized void finished(Trial trial, long journalled) {
        count(trial);
        ran++;
        journalBytes = journalled;
    }

    synchronized void progressed(SweepProgress progress, long journalled) {
        total = Math.max(progress.total(), progress.done() + progress.running());
        timeLeft = progress.timeLeft().orElse(null);
        journalBytes = journalled;
    }

    /** The sweep has come to its end, so no trial is left, whatever its budget was. */
    synchronized void completed() {
        total = 0;
    }

    private void count(Trial trial) {
        if (!trial.failed()) {
            done++;
        } else {
            failed++;
            errors.add(trial.error());
        }
    }

    @Override
    public synchronized StatusFile.Counts counts() {
        return new StatusFile.Counts(
                done, failed, Math.max(0, total - done - failed), ran, journalBytes, errors.commonest(), timeLeft);
    }

    @Override
    public boolean owns(StatusSnapshot.Work work) {
        return exchangeId.equals(Optional.ofNullable(work.exchangeId()));
    }
}
