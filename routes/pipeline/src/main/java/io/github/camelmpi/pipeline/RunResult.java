package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.sweep.SweepResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The body after a good run of a pipeline.
 *
 * @param folder the run's own folder
 * @param sweep what its sweep found, if it has one
 * @param weights what its export wrote, if it has one
 */
public record RunResult(
        Path folder, @Nullable SweepResult sweep, @Nullable WriteResult weights) {}
