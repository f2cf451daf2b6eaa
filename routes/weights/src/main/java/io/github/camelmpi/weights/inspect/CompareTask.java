package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.inspect.MatrixDifference.Pair;
import io.github.camelmpi.weights.inspect.WeightsFile.StoredElectrode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/** Compares two weights files by cell and electrode, whatever their order and unit. */
public final class CompareTask implements Task<Comparison.Request, Comparison> {

    public static final String NAME = "camel-mpi.compareWeights";

    /** In mV/nA. */
    private static final Map<String, Double> UNITS = Map.of("V/nA", 1e3, "mV/nA", 1.0, "uV/nA", 1e-3, "µV/nA", 1e-3);

    private record Side(WeightsFile file, String population, CellRows cells) {

        static Side of(WeightsFile file, String name, String population) {
            return new Side(file, population, CellRows.of(file.reader(), name, population));
        }

        @Nullable
        Double unit() {
            return UNITS.get(String.valueOf(
                    file.reader().attributes(cells.matrix().path()).get(SonataPaths.UNITS)));
        }

        int width() {
            return (int) cells.matrix().shape()[1];
        }

        Map<String, StoredElectrode> electrodes() {
            Map<String, StoredElectrode> named = new LinkedHashMap<>();
            file.electrodes(population).stream()
                    .filter(electrode ->
                            electrode.column() != null && electrode.column() >= 0 && electrode.column() < width())
                    .forEach(electrode -> named.put(electrode.name(), electrode));
            return named;
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Comparison run(Comparison.Request request, TaskContext context) {
        Comparison found = Comparison.empty();
        try (Hdf5Reader first = Hdf5Reader.open(Path.of(request.file()));
                Hdf5Reader second = Hdf5Reader.open(Path.of(request.other()))) {
            WeightsFile ours = new WeightsFile(first);
            WeightsFile theirs = new WeightsFile(second);
            List<String> left = ours.populations();
            List<String> right = theirs.populations();
            boolean renamed = left.size() == 1 && right.size() == 1 && !left.equals(right);
            List<String> common =
                    renamed ? left : left.stream().filter(right::contains).toList();
            if (!left.equals(right)) {
                (common.isEmpty() ? found.problems() : found.findings())
                        .add("this file has the populations " + InputMessages.list(left) + ", and the other "
                                + (right.isEmpty() ? "none" : InputMessages.list(right)));
            }
            for (String population : common) {
                compare(
                        Side.of(ours, request.file(), population),
                        Side.of(theirs, request.other(), renamed ? right.get(0) : population),
                        request.tolerance(),
                        found);
            }
        }
        return found;
    }

    private static void compare(Side ours, Side theirs, double tolerance, Comparison found) {
        String name = ours.population() + ": ";
        List<Pair> pairs = pairs(ours, theirs, found);
        Double ourUnit = ours.unit();
        Double theirUnit = theirs.unit();
        boolean stated = ourUnit != null && theirUnit != null;
        MatrixDifference difference = new MatrixDifference(
                ours.cells(),
                theirs.cells(),
                pairs,
                ourUnit != null && theirUnit != null
                        ? new double[] {theirUnit / ourUnit}
                        : new double[] {1, 1e3, 1e-3});
        Long2LongHashMap places = theirs.cells().places();
        long[] ids = ours.cells().ids();
        int[] common = IntStream.range(0, ids.length)
                .filter(cell -> places.containsKey(ids[cell]))
                .toArray();
        IntPredicate fits = cell -> ours.cells().rows(cell) == theirs.cells().rows((int) places.get(ids[cell]));
        int[] misfits = Arrays.stream(common).filter(fits.negate()).toArray();
        if (common.length < Math.max(ids.length, places.size())) {
            found.findings()
                    .add(name + (ids.length - common.length) + " cells are only in this file, and "
                            + (places.size() - common.length) + " only in the other");
        }
        if (misfits.length > 0) {
            found.problems()
                    .add(name + misfits.length
                            + " cells have another number of rows in the other file; the first is cell "
                            + ids[misfits[0]] + ", with " + ours.cells().rows(misfits[0]) + " here and "
                            + theirs.cells().rows((int) places.get(ids[misfits[0]])) + " there");
        }
        if (common.length == misfits.length || pairs.isEmpty()) {
            found.problems()
                    .add(name + "the files have no " + (pairs.isEmpty() ? "electrode" : "cell") + " to compare");
            return;
        }
        Arrays.stream(common).filter(fits).forEach(cell -> difference.add(cell, (int) places.get(ids[cell])));
        MatrixDifference.Largest largest = difference.largest();
        if (largest.factor() != 1 || !stated) {
            found.findings()
                    .add(name + "the other file's weights are taken times " + largest.factor()
                            + (stated ? ", for their unit" : ", which fits best; a unit is not recorded"));
        }
        boolean agree = largest.difference() <= tolerance;
        int cells = common.length - misfits.length;
        (agree ? found.findings() : found.problems())
                .add(String.format(
                        Locale.ROOT,
                        "%s%d cell%s by %d electrode%s %s; the largest relative difference is %.2g%s",
                        name,
                        cells,
                        cells == 1 ? "" : "s",
                        pairs.size(),
                        pairs.size() == 1 ? "" : "s",
                        agree ? "agree" : "differ",
                        largest.difference(),
                        largest.place().isEmpty() ? "" : ", for " + largest.place()));
    }

    private static List<Pair> pairs(Side ours, Side theirs, Comparison found) {
        Map<String, StoredElectrode> left = ours.electrodes();
        Map<String, StoredElectrode> right = theirs.electrodes();
        if (left.isEmpty() || right.isEmpty()) {
            found.findings()
                    .add(ours.population() + ": a file does not name its electrodes, so they are paired by column");
            Collection<StoredElectrode> named = left.isEmpty() ? right.values() : left.values();
            int columns = Math.min(
                    Math.min(ours.width(), theirs.width()), named.isEmpty() ? Integer.MAX_VALUE : named.size());
            return IntStream.range(0, columns)
                    .mapToObj(column -> new Pair(
                            Integer.toString(column),
                            column,
                            column,
                            named.stream()
                                    .noneMatch(electrode ->
                                            electrode.isCsd() && Objects.equals(electrode.column(), (long) column))))
                    .toList();
        }
        List<Pair> pairs = new ArrayList<>();
        left.forEach((name, electrode) -> {
            StoredElectrode other = right.get(name);
            if (other != null) {
                pairs.add(new Pair(
                        name,
                        Objects.requireNonNull(electrode.column()).intValue(),
                        Objects.requireNonNull(other.column()).intValue(),
                        !electrode.isCsd()));
            }
        });
        if (pairs.size() < Math.max(left.size(), right.size())) {
            found.findings()
                    .add(ours.population() + ": " + (left.size() - pairs.size())
                            + " electrodes are only in this file, and " + (right.size() - pairs.size())
                            + " only in the other");
        }
        return pairs;
    }
}
