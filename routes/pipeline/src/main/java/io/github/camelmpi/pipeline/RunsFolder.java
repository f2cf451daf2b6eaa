package io.github.camelmpi.pipeline;

import io.github.camelmpi.pipeline.status.RunsStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that holds a pipeline's runs. Whoever changes it holds its lock. */
record RunsFolder(Path folder) {

    static final String LATEST = "latest";

    // The number orders the runs, whatever the clock does.
    private static final Pattern NAME = RunsStatus.RUN;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    /** How far back a run that was cut short is looked for. */
    private static final int LOOKBACK = 100;

    /** The run to work on: one with this specification that was cut short, or else a new one. */
    Manifest open(RunSpec spec) throws IOException {
        for (Manifest earlier : unfinished(spec.template().id())) {
            if (earlier.matches(spec)) {
                return earlier;
            }
            // A run of another file waits for that file, which is still in the inbox.
            if (spec.template().trigger() != PipelineTemplate.Trigger.FILE || earlier.readsTheFilesOf(spec)) {
                earlier.end(Manifest.Outcome.ABANDONED, "its inputs or parameters changed before it could resume");
            }
        }
        long number = newestFirst().stream().findFirst().map(RunsFolder::number).orElse(0L) + 1;
        String name = String.format(Locale.ROOT, "%04d-%s", number, STAMP.format(Instant.now()));
        return Manifest.create(Files.createDirectory(folder.resolve(name)), spec);
    }

    List<Manifest> unfinished(String pipeline) throws IOException {
        List<Manifest> unfinished = new ArrayList<>();
        for (Path run : newestFirst().stream().limit(LOOKBACK).toList()) {
            Manifest.read(run).filter(found -> found.isUnfinished(pipeline)).ifPresent(unfinished::add);
        }
        return unfinished;
    }

    /** Points {@code latest} at a run, in one step. The link is relative, so the folder can be moved. */
    void markLatest(Path run) throws IOException {
        Path latest = folder.resolve(LATEST);
        if (Files.isDirectory(latest, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(latest + " is a folder, as after a copy that followed links; move it away");
        }
        Path link = folder.resolve("." + LATEST + ".partial");
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, run.getFileName());
        Files.move(link, latest, StandardCopyOption.ATOMIC_MOVE);
    }

    private List<Path> newestFirst() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            NAME.matcher(entry.getFileName().toString()).matches())
                    .sorted(Comparator.comparingLong(RunsFolder::number).reversed())
                    .toList();
        }
    }

    private static long number(Path run) {
        String name = run.getFileName().toString();
        return Long.parseLong(name.substring(0, name.indexOf('-')));
    }
}
