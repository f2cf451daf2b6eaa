package io.github.camelmpi.campaign;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.journal.OutputLog;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.support.folder.FolderLock;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.LoggerFactory;

/** The folder in which the ranks keep what a campaign's programs print, and the way from an input's index to its part. */
public final class CampaignLogs {
    /** The number of the run that wrote results.csv, and then each input's offset in the journal, in eight bytes each. */
    private static final String ORDER = ".order";

    private final World world;
    private final Path here;
    private final Path onRanks;

    /** @throws InvalidInputException if a rank has noted there that results went to the wrong inputs */
    CampaignLogs(Path folder, World world) throws IOException {
        this.world = world;
        here = Files.createDirectories(folder.resolve(OutputLog.FOLDER));
        onRanks = world.pathOnRanks(world.remoteFiles().isPresent() ? RemoteFiles.counterpart(here) : here);
        world.remoteFiles()
                .ifPresent(files -> files.run(CommandLines.quote(List.of("mkdir", "-p", onRanks.toString()))));
        Path note = Path.of(onRanks + TrialVariables.UNTRUSTED_SUFFIX);
        if (world.remoteFiles()
                .map(files -> files.list(onRanks.resolveSibling(""))
                        .contains(note.getFileName().toString()))
                .orElseGet(() -> Files.exists(note))) {
            throw new InvalidInputException("cannot resume the campaign in " + folder
                    + ": its results cannot be trusted, as " + note + " explains."
                    + "\nMend the program and use another folder, or delete that file to go on with these results");
        }
    }

    /** The task that runs the program, and keeps its output. */
    TaskSpec keeping(TaskSpec program) {
        return program.withRunner(OutputLog.RUNNER).withLogDirectory(onRanks);
    }

    /** Copies the logs from a cluster with files of its own. */
    void fetch() {
        try {
            world.remoteFiles()
                    .ifPresent(files -> files.list(onRanks)
                            .forEach(name -> files.fetch(onRanks.resolve(name), here.resolve(name))));
        } catch (MpiException e) {
            LoggerFactory.getLogger(CampaignLogs.class)
                    .warn("The programs' output stays in {} on the cluster: {}", onRanks, e.getMessage());
        }
    }

    static void writeOrder(Path folder, int run, long[] offsets) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (offsets.length + 1));
        bytes.asLongBuffer().put(run).put(offsets);
        AtomicFile.write(folder.resolve(ORDER), bytes.array());
    }

    /**
     * Passes on what the program printed for the input with that index: the one in results.csv, or else the one in the
     * latest run. Tells whether it printed anything.
     *
     * @throws InvalidInputException if the campaign has no such input
     */
    public static boolean read(Path folder, long index, OutputLog.Reader reader) throws IOException {
        Path logs = folder.resolve(OutputLog.FOLDER);
        Path order = folder.resolve(ORDER);
        LongBuffer offsets = ByteBuffer.wrap(Files.exists(order) ? Files.readAllBytes(order) : new byte[Long.BYTES])
                .asLongBuffer();
        long offset =
                index >= 0 && index < offsets.limit() - 1 ? offsets.get((int) index + 1) : CampaignInputs.UNFINISHED;
        try (JournalLines lines = new JournalLines(folder.resolve(Journal.FILE))) {
            int latest = countRuns(lines);
            if (offset == CampaignInputs.UNFINISHED && OutputLog.read(logs, latest, index, reader)) {
                return true;
            }
            if (offset != CampaignInputs.UNFINISHED) {
                FinishedTask task = CampaignFormat.decode(lines.at(offset), "");
                return OutputLog.read(logs, task.run(), task.outcome().index(), reader);
            }
            if (index < 0 || (offsets.get(0) == latest && index >= offsets.limit() - 1 && !FolderLock.isHeld(folder))) {
                throw new InvalidInputException(folder + " has no input " + index + "; its last run read "
                        + (offsets.limit() - 1) + ", counted from 0");
            }
            return false;
        }
    }

    private static int countRuns(JournalLines lines) throws IOException {
        int runs = 0;
        long offset = 0;
        for (byte[] line = lines.at(0); line.length > 0; offset += line.length, line = lines.at(offset)) {
            runs += CampaignFormat.isRun(line) ? 1 : 0;
        }
        return runs;
    }
}
