package io.github.camelmpi.sweep.journal;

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
 * @param formatOneSpace the space that they searched, if its {@linkplain FormatOne choices} are not the configured ones
 */
public record History(
        Optional<Entry.Run> lastRun,
        List<Trial> finished,
        List<Entry.Started> interrupted,
        Optional<SearchSpace> formatOneSpace) {

    /** The history of a new sweep. */
    public static final History NONE = new History(Optional.empty(), List.of(), List.of(), Optional.empty());

    static History of(List<Entry> entries, Optional<SearchSpace> formatOneSpace) {
        Optional<Entry.Run> lastRun = Optional.empty();
        List<Trial> finished = new ArrayList<>();
        Map<Integer, Entry.Started> open = new TreeMap<>();
        for (Entry entry : entries) {
            if (entry instanceof Entry.Run run) {
                lastRun = Optional.of(run);
            } else if (entry instanceof Entry.Started started) {
                open.put(started.trial(), started);
            } else if (entry instanceof Entry.Finished done) {
                open.remove(done.trial().number());
                finished.add(done.trial());
            }
        }
        return new History(lastRun, List.copyOf(finished), List.copyOf(open.values()), formatOneSpace);
    }

    /** The number after the highest that a trial has had. */
    public int nextNumber() {
        return IntStream.concat(
                        finished.stream().mapToInt(Trial::number),
                        interrupted.stream().mapToInt(Entry.Started::trial))
                .map(number -> number + 1)
                .max()
                .orElse(0);
    }
}
