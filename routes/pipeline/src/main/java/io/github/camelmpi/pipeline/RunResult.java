package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.trial.Trial;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The body after a good run of a pipeline.
 *
 * @param folder the run's own folder
 * @param sweep what its sweep found, if it has one
 * @param weights what its export wrote, if it has one
 */
public record RunResult(
        Path folder, @Nullable SweepResult sweep, @Nullable WriteResult weights) {

    /**
     * The folder in which the best trial left its files, if the run has a sweep. For a host outside the cluster they are in
     * that folder's counterpart on the cluster.
     */
    public Optional<Path> bestTrialFolder() {
        return Optional.ofNullable(sweep)
                .map(found -> folder.resolve(Trial.directory(found.best().number())));
    }
}
