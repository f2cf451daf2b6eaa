package io.github.camelmpi.pipeline;

import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A run's export as its folder's status file shows it: one more task, after the trials of its sweep. */
final class ExportStatus implements StatusFile.Source {
    private final ErrorTally errors = new ErrorTally();
    private final long journalBytes;
    private long done;
    private long failed;
    private long unfinished = 1;

    private ExportStatus(Path run, List<Trial> trials) {
        journalBytes = run.resolve(Journal.FILE).toFile().length();
        trials.stream().filter(Trial::failed).forEach(trial -> errors.add(trial.error()));
        done = trials.stream().filter(trial -> !trial.failed()).count();
        failed = trials.size() - done;
    }

    /** Shows the export for as long as it runs. */
    static <T> T during(Path run, World world, List<Trial> trials, Callable<T> export) throws Exception {
        ExportStatus status = new ExportStatus(run, trials);
        StatusFile file = StatusFile.start(run, "pipeline", world, status);
        String state = "stopped";
        try {
            T written = export.call();
            status.end(null);
            state = "finished";
            return written;
        } catch (Exception e) {
            status.end(String.valueOf(e.getMessage()));
            throw e;
        } finally {
            file.end(state);
        }
    }

    private synchronized void end(@Nullable String error) {
        unfinished = 0;
        if (error == null) {
            done++;
        } else {
            failed++;
            errors.add(error);
        }
    }

    @Override
    public synchronized StatusFile.Counts counts() {
        return new StatusFile.Counts(done, failed, unfinished, 0, journalBytes, errors.commonest(), null);
    }
}
