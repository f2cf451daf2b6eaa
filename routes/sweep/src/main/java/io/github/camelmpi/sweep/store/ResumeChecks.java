package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.sweep.report.ReportFiles;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Holds a journal against what its trials left in the folder. A trial that the journal has lost would give its number,
 * and so its checkpoints and its line in the table, to a trial with other parameters.
 */
public final class ResumeChecks {

    private static final Pattern FOLDER = Pattern.compile("(0|[1-9]\\d{0,8})$");
    private static final Pattern ROW = Pattern.compile("\"?(\\d{1,9})\\b");

    private ResumeChecks() {}

    /**
     * Refuses to begin a journal where there has been a sweep.
     *
     * @param journal what is there in its place, such as "no" or "an empty"
     */
    static void requireNone(Path folder, String journal) throws IOException {
        IntSummaryStatistics folders = folders(folder, 0);
        if (folders.getCount() > 0 || Files.exists(folder.resolve(ReportFiles.TRIALS))) {
            String found = folders.getCount() > 0 ? Trial.directory(folders.getMax()) : "a " + ReportFiles.TRIALS;
            throw new InvalidInputException(folder + " holds " + found + " but " + journal + " " + Journal.FILE
                    + " to resume from; restore the journal, move the old trials away, or use another folder");
        }
    }

    /** Refuses a folder that shows a trial with this number, which the journal would give out next, or a later one. */
    static void requireNoneFrom(Path folder, int next) throws IOException {
        IntSummaryStatistics folders = folders(folder, next);
        if (folders.getCount() > 0) {
            String last = folders.getCount() == 1 ? "" : " to " + Trial.directory(folders.getMax());
            throw shortened(folder, next, Trial.directory(folders.getMin()) + last);
        }
        Path table = folder.resolve(ReportFiles.TRIALS);
        if (Files.isRegularFile(table)) {
            try (Stream<String> rows = Files.lines(table, StandardCharsets.ISO_8859_1)) {
                IntSummaryStatistics listed = numbers(rows, ROW, next);
                if (listed.getCount() > 0) {
                    throw shortened(
                            folder, next, "a " + ReportFiles.TRIALS + " that goes on to trial " + listed.getMax());
                }
            }
        }
    }

    /** Refuses a folder in which a rank has noted that results went to the wrong trials. The journal still has them. */
    static void requireTrusted(Path folder) throws IOException {
        if (!Files.isDirectory(trialsIn(folder))) {
            return;
        }
        try (DirectoryStream<Path> notes =
                Files.newDirectoryStream(trialsIn(folder), "*" + TrialVariables.UNTRUSTED_SUFFIX)) {
            for (Path note : notes) {
                String reason = new String(Files.readAllBytes(note), StandardCharsets.UTF_8).strip();
                throw new InvalidInputException(
                        "cannot resume the sweep in " + folder + ": its results cannot be trusted: "
                                + ControlCharacters.escape(reason)
                                + "\nMend the program and use another folder, or delete " + note
                                + " to go on with these results");
            }
        }
    }

    /**
     * The same checks for trials' folders on a cluster, apart from their journal.
     *
     * @param names what is in that folder
     * @param next the number that the journal would give out next
     */
    public static void requireInStep(Path trials, List<String> names, int next) {
        for (String name : names) {
            if (name.endsWith(TrialVariables.UNTRUSTED_SUFFIX)) {
                throw new InvalidInputException("cannot resume the sweep: its results cannot be trusted, as "
                        + trials.resolve(name) + " on the cluster explains."
                        + "\nMend the program and use another folder, or delete that file to go on with these results");
            }
            if (FOLDER.matcher(name).matches() && Integer.parseInt(name) >= next) {
                throw new InvalidInputException(
                        "the cluster holds " + trials.resolve(name) + ", a trial that the journal here does not know;"
                                + " restore the journal, move the cluster's old trials away, or use another folder");
            }
        }
    }

    private static Path trialsIn(Path folder) {
        return folder.resolve(Trial.directory(0)).resolveSibling("");
    }

    private static InvalidInputException shortened(Path folder, int next, String found) {
        return new InvalidInputException(
                folder.resolve(Journal.FILE) + " has lost its end: it stops before trial " + next
                        + ", but the folder holds " + found + "; restore the journal, or move those files away to go on"
                        + " without their trials");
    }

    private static IntSummaryStatistics folders(Path folder, int from) throws IOException {
        Path trials = trialsIn(folder);
        if (!Files.isDirectory(trials)) {
            return new IntSummaryStatistics();
        }
        try (Stream<Path> entries = Files.list(trials)) {
            return numbers(entries.map(entry -> entry.getFileName().toString()), FOLDER, from);
        }
    }

    private static IntSummaryStatistics numbers(Stream<String> texts, Pattern start, int from) throws IOException {
        try {
            return texts.map(start::matcher)
                    .filter(Matcher::lookingAt)
                    .mapToInt(match -> Integer.parseInt(match.group(1)))
                    .filter(number -> number >= from)
                    .summaryStatistics();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
