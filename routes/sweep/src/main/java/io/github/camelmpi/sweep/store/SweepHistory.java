package io.github.camelmpi.sweep.store;

import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What earlier runs of a sweep did.
 *
 * @param lastRun the latest of them, if there was one
 * @param finished their trials, in the order of finishing
 * @param interrupted the trials that started and never finished, by number
 * @param formatOneSpace the space that they searched, if its {@linkplain LegacyChoices choices} are not the configured ones
 */
public record SweepHistory(
        Optional<JournalEntry.Run> lastRun,
        List<Trial> finished,
        List<JournalEntry.Started> interrupted,
        Optional<SearchSpace> formatOneSpace) {

    /** The history of a new sweep. */
    public static final SweepHistory NONE = new SweepHistory(Optional.empty(), List.of(), List.of(), Optional.empty());

    static SweepHistory of(List<JournalEntry> entries, Optional<SearchSpace> formatOneSpace) {
        Optional<JournalEntry.Run> lastRun = Optional.empty();
        List<Trial> finished = new ArrayList<>();
        Map<Integer, JournalEntry.Started> open = new TreeMap<>();
        for (JournalEntry entry : entries) {
            if (entry instanceof JournalEntry.Run run) {
                lastRun = Optional.of(run);
            } else if (entry instanceof JournalEntry.Started started) {
                open.put(started.trial(), started);
            } else if (entry instanceof JournalEntry.Finished done) {
                open.remove(done.trial().number());
                finished.add(done.trial());
            }
        }
        return new SweepHistory(lastRun, List.copyOf(finished), List.copyOf(open.values()), formatOneSpace);
    }

    /** The number after the highest that a trial has had. */
    public int nextNumber() {
        IntStream ended = finished.stream().mapToInt(Trial::number);
        IntStream open = interrupted.stream().mapToInt(JournalEntry.Started::trial);
        return IntStream.concat(ended, open).max().orElse(-1) + 1;
    }
}
