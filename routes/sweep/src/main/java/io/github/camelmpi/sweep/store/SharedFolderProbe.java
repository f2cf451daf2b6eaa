package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.journal.Journal;
import java.nio.file.Files;
import java.nio.file.Path;

/** Says whether a rank sees the journal in a sweep's folder, and so shares that folder with the host. */
public final class SharedFolderProbe implements Task<String, Boolean> {

    /** Its prefix keeps it out of the tasks that users are shown. */
    public static final String NAME = "camel-mpi.seeJournal";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Boolean run(String folder, TaskContext context) {
        return Files.exists(Path.of(folder, Journal.FILE));
    }
}
