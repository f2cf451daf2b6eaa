package io.github.camelmpi.sweep.journal;

import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What earlier runs of a sweep did.
 *
 * @param lastRun the latest of them, if there was one
 * @param finished their trials, in the order of finishing
 * @param interrupted the trials that started and never finished, by number
 */
public record History(Optional<Entry.Run> lastRun, List<Trial> finished, List<Entry.Started> interrupted) {

    /** The history of a new sweep. */
    public static final History NONE = new History(Optional.empty(), List.of(), List.of());

    static History of(List<Entry> entries) {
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
        return new History(lastRun, List.copyOf(finished), List.copyOf(open.values()));
    }
}
