package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.stopping.RecordedCurve;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.JsonValues;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What earlier runs of a sweep did, gathered from the entries of its journal. */
public final class SweepHistory {

    private final Map<Integer, Trial> finished = new LinkedHashMap<>();
    private final Map<Integer, JournalEntry.Started> open = new TreeMap<>();
    private final Map<Integer, Integer> leaders = new HashMap<>();
    private final Map<Integer, RecordedCurve> curves = new HashMap<>();
    private JournalEntry.@Nullable Header header;
    private JournalEntry.@Nullable Run lastRun;
    private @Nullable SearchSpace formatOneSpace;
    private List<String> lastChanges = List.of();
    private boolean spaceHasChanged;
    private int nextNumber;
    private int reopened;

    public void add(JournalEntry entry) {
        if (entry instanceof JournalEntry.Header later) {
            lastChanges = header == null ? List.of() : header.changesTo(later);
            spaceHasChanged |= header != null;
            header = later;
        } else if (entry instanceof JournalEntry.Run run) {
            lastRun = run;
            lastChanges = List.of();
        } else if (entry instanceof JournalEntry.Started started) {
            finished.remove(started.trial());
            open.put(started.trial(), started);
            Optional.ofNullable(started.confirms()).ifPresent(leader -> leaders.put(started.trial(), leader));
            nextNumber = Math.max(nextNumber, started.trial() + 1);
        } else if (entry instanceof JournalEntry.Reported report) {
            curves.computeIfAbsent(report.trial(), first -> new RecordedCurve()).add(report.step(), report.loss());
        } else if (entry instanceof JournalEntry.Finished done) {
            open.remove(done.trial().number());
            finished.put(done.trial().number(), done.trial());
            nextNumber = Math.max(nextNumber, done.trial().number() + 1);
        }
    }

    /** Counts the failed trials in this space as interrupted, so that they run again and no solver hears of their failures. */
    public void reopenFailures(SearchSpace space) {
        List<Trial> failures = finished.values().stream()
                .filter(trial -> trial.failed()
                        && pointIn(formatOneSpace().orElse(space), trial.parameters())
                                .isPresent())
                .toList();
        failures.forEach(trial ->
                add(new JournalEntry.Started(trial.number(), trial.parameters(), leaders.get(trial.number()))));
        reopened = failures.size();
    }

    /** How many of the {@link #interrupted} trials had failed. */
    public int reopened() {
        return reopened;
    }

    public Optional<JournalEntry.Run> lastRun() {
        return Optional.ofNullable(lastRun);
    }

    /** In the order of finishing. */
    public List<Trial> finished() {
        return List.copyOf(finished.values());
    }

    /** The trials that started and never finished, by number. */
    public List<JournalEntry.Started> interrupted() {
        return List.copyOf(open.values());
    }

    /** The trial that this one ran again to confirm it, if it did. */
    public Optional<Integer> leaderOf(int trial) {
        return Optional.ofNullable(leaders.get(trial));
    }

    public Map<Integer, RecordedCurve> curves() {
        return Collections.unmodifiableMap(curves);
    }

    /** The space that they searched, if its {@linkplain LegacyChoices choices} are not the configured ones. */
    public Optional<SearchSpace> formatOneSpace() {
        return Optional.ofNullable(formatOneSpace);
    }

    /** How the space has changed since the last run, in words. */
    public List<String> changes() {
        return lastChanges;
    }

    /** The number after the highest that a trial has had. */
    public int nextNumber() {
        return nextNumber;
    }

    /** The point that a stored trial has in the present space, unless it lies outside. */
    public Optional<Point> pointIn(SearchSpace space, Map<String, @Nullable Object> stored) {
        try {
            Point point = space.point(stored);
            return Optional.of(point)
                    .filter(space::allows)
                    .filter(inside -> !spaceHasChanged || hasSameChoices(space, point, stored));
        } catch (InvalidInputException outside) {
            return Optional.empty();
        }
    }

    /** A space takes 3.1 for its choice 3.10, but to a program they may differ. */
    private static boolean hasSameChoices(SearchSpace space, Point point, Map<String, @Nullable Object> stored) {
        Map<String, @Nullable Object> written = space.asWritten(point.values());
        return space.parameters().stream()
                .filter(parameter -> parameter instanceof Choice && point.has(parameter.name()))
                .map(Parameter::name)
                .allMatch(name -> JsonValues.sortedText(ChoiceForms.exact(written.get(name)))
                        .equals(JsonValues.sortedText(ChoiceForms.exact(stored.get(name)))));
    }

    Optional<JournalEntry.Header> header() {
        return Optional.ofNullable(header);
    }

    void goesOnWith(SearchSpace legacy) {
        formatOneSpace = legacy;
    }
}
