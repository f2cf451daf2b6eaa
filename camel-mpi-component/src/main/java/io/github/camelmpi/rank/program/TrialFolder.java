package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.program.TrialVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A trial's folder while its program runs. Nobody can tell beforehand whether it will be used, so an empty one is removed. */
record TrialFolder(Optional<Path> path, boolean shared) implements AutoCloseable {

    static TrialFolder make(TaskContext context, Spawner spawner) throws IOException {
        Optional<Path> path = TrialVariables.folder(context.variables()).map(spawner.directory()::resolve);
        if (path.isPresent()) {
            Files.createDirectories(path.get());
        }
        return new TrialFolder(path, path.isPresent() && context.communicator().size() > 1);
    }

    @Override
    public void close() {
        if (!shared) {
            path.ifPresent(folder -> folder.toFile().delete());
        }
    }
}
