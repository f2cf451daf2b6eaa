package io.github.camelmpi.campaign;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskDescription;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.agrona.collections.Long2LongHashMap;

/** A campaign's journal, locked for one run, and an index of the tasks that earlier runs finished. Any thread may use it. */
final class CampaignJournal implements Closeable {
    private static final long ABSENT = -1;
    private static final Pattern KEY = Pattern.compile("[0-9a-f]{32}");

    /** Where an earlier run's line is. */
    record Stored(long offset, boolean failed) {}

    private final Journal journal;
    private final TaskDescription task;
    private final JournalLines lines;

    /** By a key's short form: twice the offset of its last line, and one more if it failed. */
    private final Long2LongHashMap earlier = new Long2LongHashMap(ABSENT);

    private int run;
    private boolean hasHeader;

    /** @throws InvalidInputException if another run holds the folder, or it is not a campaign's */
    CampaignJournal(Path folder, TaskDescription task) throws IOException {
        this.task = task;
        journal = Journal.lock(Files.createDirectories(folder));
        try {
            load(folder);
            lines = new JournalLines(journal.path());
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private void load(Path folder) throws IOException {
        if (Files.exists(journal.path())) {
            journal.replay(CampaignFormat.TYPE, this::index);
        }
        if (hasHeader) {
            journal.resume();
        } else {
            for (String name : List.of(CampaignReport.RESULTS, HtmlReport.FILE, "status.json")) {
                if (Files.exists(folder.resolve(name))) {
                    throw new InvalidInputException(folder + " holds a " + name + " but no " + Journal.FILE
                            + " to resume from; restore the journal, move that file away, or use another folder");
                }
            }
            journal.begin(CampaignFormat.header());
        }
        journal.append(CampaignFormat.run(task));
        run++;
    }

    private void index(byte[] bytes, long offset) throws IOException {
        CampaignFormat.Line line = CampaignFormat.parse(bytes);
        switch (line.text("entry")) {
            case "campaign" -> hasHeader = true;
            case "run" -> run++;
            case "finished" -> {
                String key = line.text("key");
                if (!KEY.matcher(key).matches()) {
                    throw new IOException("no key");
                }
                if (line.is("rerun")) {
                    earlier.remove(TaskKeys.shortForm(key));
                } else {
                    earlier.put(
                            TaskKeys.shortForm(key),
                            2 * offset + (line.text("status").equals(Outcome.Status.OK.label()) ? 0 : 1));
                }
            }
            default -> throw new IOException("unknown entry");
        }
    }

    Path path() {
        return journal.path();
    }

    /** The number of this run, from 1. */
    int run() {
        return run;
    }

    int earlierTasks() {
        return earlier.size();
    }

    synchronized Optional<Stored> find(String key) throws IOException {
        long found = earlier.get(TaskKeys.shortForm(key));
        if (found == ABSENT) {
            return Optional.empty();
        }
        byte[] line = lines.at(found / 2);
        boolean same = new String(line, 0, Math.min(line.length, 100), StandardCharsets.ISO_8859_1).contains(key)
                || CampaignFormat.parse(line).text("key").equals(key);
        return same ? Optional.of(new Stored(found / 2, found % 2 == 1)) : Optional.empty();
    }

    synchronized FinishedTask read(long offset) throws IOException {
        return CampaignFormat.decode(lines.at(offset), task.name());
    }

    /** Returns the offset of its line. */
    synchronized long append(FinishedTask finished) throws IOException {
        return journal.append(CampaignFormat.encode(finished, task));
    }

    synchronized long length() {
        return journal.length();
    }

    /** Forces it to the disk, and throws if the folder has been taken over. */
    synchronized void sync() throws IOException {
        journal.requireHeld();
        journal.sync();
    }

    @Override
    public synchronized void close() throws IOException {
        try (journal) {
            lines.close();
        }
    }
}
