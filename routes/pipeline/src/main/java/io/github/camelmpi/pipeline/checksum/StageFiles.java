package io.github.camelmpi.pipeline.checksum;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.Checksums;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Prepares the folder of a pipeline's stage and lists files, on a rank, which sees them as the stage does. */
public final class StageFiles implements Task<StageFiles.Request, StageFiles.Listing> {

    public static final String NAME = "camel-mpi.stageFiles";

    /**
     * @param tasks names that must be those of tasks
     * @param emptied folders to create, or to empty of what an earlier attempt left
     * @param run the folder whose own files are listed, and from which the paths in the listing count
     * @param trees folders whose files are listed at any depth
     * @param known what is left out of the listing if it has not changed
     * @param checksums whether the listing has them
     */
    public record Request(
            List<String> tasks,
            List<String> emptied,
            String run,
            List<String> trees,
            List<Entry> known,
            boolean checksums) {}

    public record Entry(String path, long bytes, String modified, String sha256) {}

    public record Listing(List<Entry> files) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Listing run(Request request, TaskContext context) throws IOException {
        request.tasks().forEach(context::task);
        for (String folder : request.emptied()) {
            TemporaryFolder.remove(Path.of(folder));
            Files.createDirectories(Path.of(folder));
        }
        Path run = Path.of(request.run());
        Set<Path> files = new TreeSet<>(filesIn(run, 1));
        for (String tree : request.trees()) {
            files.addAll(filesIn(Path.of(tree), Integer.MAX_VALUE));
        }
        Set<Entry> known = Set.copyOf(request.known());
        List<Entry> entries = new ArrayList<>();
        for (Path file : files) {
            Entry entry = new Entry(
                    run.relativize(file).toString(),
                    Files.size(file),
                    Files.getLastModifiedTime(file).toString(),
                    "");
            if (!known.contains(entry)) {
                entries.add(
                        request.checksums()
                                ? new Entry(entry.path(), entry.bytes(), entry.modified(), Checksums.sha256(file))
                                : entry);
            }
        }
        return new Listing(entries);
    }

    /** The host keeps replacing the run's status through hidden files. */
    private static List<Path> filesIn(Path folder, int depth) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = depth == 1 ? Files.list(folder) : Files.walk(folder, depth)) {
            return files.filter(file ->
                            depth > 1 || !file.getFileName().toString().matches("\\..*|(status|manifest)\\.json.*"))
                    .filter(Files::isRegularFile)
                    .toList();
        }
    }
}
