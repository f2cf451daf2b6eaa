package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.inspect.WeightsFile.StoredElectrode;
import io.github.camelmpi.weights.model.NeuriteType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks one population against the layout that simulators read, and adds what it finds to the two lists. */
record PopulationCheck(WeightsFile file, String name, List<String> problems, List<String> notes) {

    private static final int MAX_CELLS = 100_000_000;
    private static final int MAX_COLUMNS = 1_000_000;
    private static final String BREAKS_LIBSONATA = "; libsonata cannot open the population";

    /** Checks everything; the summary is missing if the matrix is. */
    Optional<Inspection.Summary> run(TaskContext context) {
        Optional<Hdf5Dataset> matrix =
                required(SonataPaths.scalingFactors(name)).filter(this::isMatrix);
        Optional<long[]> ids =
                required(SonataPaths.nodeIds(name)).filter(this::isList).map(Hdf5Dataset::longBits);
        Optional<long[]> offsets =
                required(SonataPaths.offsets(name)).filter(this::isList).map(Hdf5Dataset::longBits);
        ids.ifPresent(this::checkIds);
        if (ids.isPresent() && offsets.isPresent() && matrix.isPresent()) {
            checkOffsets(offsets.get(), ids.get().length, matrix.get().shape()[0]);
        }
        return matrix.map(weights -> summarise(weights, new MatrixScan(weights, context)));
    }

    private Optional<Hdf5Dataset> required(String path) {
        Optional<Hdf5Dataset> dataset = file.find(path);
        if (dataset.isEmpty()) {
            problems.add(path + " is missing");
        }
        return dataset;
    }

    private boolean isMatrix(Hdf5Dataset dataset) {
        long[] shape = dataset.shape();
        boolean fits = dataset.type().isNumber() && shape.length == 2 && shape[1] > 0 && shape[1] <= MAX_COLUMNS;
        return fits || unexpected(dataset, "a matrix of numbers, with 1 to " + MAX_COLUMNS + " columns");
    }

    private boolean isList(Hdf5Dataset dataset) {
        long[] shape = dataset.shape();
        boolean fits = WeightsFile.isInteger(dataset) && shape.length == 1 && shape[0] <= MAX_CELLS;
        return fits || unexpected(dataset, "a list of at most " + MAX_CELLS + " integers");
    }

    private boolean unexpected(Hdf5Dataset dataset, String expected) {
        problems.add(dataset.path() + " is " + dataset.type() + " of the shape " + Arrays.toString(dataset.shape())
                + ", expected " + expected);
        return false;
    }

    private void checkIds(long[] ids) {
        long[] sorted = Arrays.stream(ids).sorted().toArray();
        if (sorted.length > 0 && sorted[0] < 0) {
            problems.add(SonataPaths.nodeIds(name) + " holds " + sorted[0] + ", expected ids from 0");
        }
        IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] == sorted[i - 1])
                .findFirst()
                .ifPresent(i -> problems.add(SonataPaths.nodeIds(name) + " holds the duplicate id " + sorted[i]));
    }

    private void checkOffsets(long[] offsets, int cells, long rows) {
        String path = SonataPaths.offsets(name);
        if (offsets.length != cells + 1) {
            problems.add(path + " has " + offsets.length + " entries for " + cells + " cells, expected " + (cells + 1));
            return;
        }
        if (offsets[0] != 0) {
            problems.add(path + " starts at " + offsets[0] + ", expected 0");
        }
        if (offsets[cells] != rows) {
            problems.add(path + " ends at " + offsets[cells] + ", but the matrix has " + rows + " rows");
        }
        IntStream.range(0, cells)
                .filter(i -> offsets[i + 1] < offsets[i])
                .findFirst()
                .ifPresent(i -> problems.add(
                        path + " falls from " + offsets[i] + " to " + offsets[i + 1] + " at index " + (i + 1)));
    }

    private Inspection.Summary summarise(Hdf5Dataset matrix, MatrixScan scan) {
        long rows = matrix.shape()[0];
        int columns = (int) matrix.shape()[1];
        List<StoredElectrode> stored = file.electrodes(name);
        Map<Long, String> owners = checkElectrodes(stored, columns);
        boolean ones = columns > 1 && scan.isAll(columns - 1, 1) && !owners.containsKey(columns - 1L);
        int electrodes = ones ? columns - 1 : columns;
        Map<String, Object> attributes = file.reader().attributes(matrix.path());
        String unit = attributes.get(SonataPaths.UNITS) instanceof String text ? text : null;
        if (unit == null) {
            notes.add(name + " records no unit; BlueRecording has written both V/nA and mV/nA");
        }
        if (owners.size() < electrodes) {
            notes.add(name + " describes " + owners.size() + " of its " + electrodes + " electrodes");
        }
        checkValues(matrix, scan, electrodes);
        Map<String, Long> types = stored.stream()
                .collect(Collectors.groupingBy(StoredElectrode::type, TreeMap::new, Collectors.counting()));
        long[] idShape =
                file.find(SonataPaths.nodeIds(name)).map(Hdf5Dataset::shape).orElse(new long[0]);
        return new Inspection.Summary(
                name,
                idShape.length == 0 ? 0 : idShape[0],
                rows,
                electrodes,
                ones,
                checkNeuriteTypes(rows),
                types.entrySet().stream()
                        .map(type -> type.getValue() + " " + type.getKey())
                        .toList(),
                unit,
                attributes.get(SonataPaths.SIGMA) instanceof Double sigma ? sigma : null,
                scan.least(electrodes),
                scan.most(electrodes));
    }

    private void checkValues(Hdf5Dataset matrix, MatrixScan scan, int electrodes) {
        scan.notFinite().ifPresent(which -> problems.add(matrix.path() + " has weights that are not finite: " + which));
        long silent = IntStream.range(0, electrodes)
                .filter(column -> scan.isAll(column, 0))
                .count();
        if (silent > 0) {
            notes.add(name + " has only zeros for " + silent + " of its " + electrodes + " electrodes");
        }
        if (IntStream.range(0, electrodes).allMatch(column -> scan.isAll(column, 1))) {
            notes.add("every weight of " + name + " is 1, as in a file that BlueRecording made but never filled");
        }
    }

    /** Returns the electrode of each column that has one. */
    private Map<Long, String> checkElectrodes(List<StoredElectrode> stored, int columns) {
        Map<Long, String> owners = new HashMap<>();
        // By cause, since a tool makes the same mistake for every electrode.
        Map<String, List<String>> causes = new LinkedHashMap<>();
        BiConsumer<String, String> found = (cause, problem) ->
                causes.computeIfAbsent(cause, first -> new ArrayList<>()).add(problem);
        for (StoredElectrode electrode : stored) {
            String path = SonataPaths.electrode(electrode.name(), name);
            Long column = electrode.column();
            if (column == null || column < 0 || column >= columns) {
                found.accept(
                        "column",
                        path + " is " + (column == null ? "not one integer" : column) + ", expected a column from 0 to "
                                + (columns - 1) + "; libsonata names the columns by it");
            } else if (owners.putIfAbsent(column, electrode.name()) != null) {
                found.accept(
                        "twice",
                        "electrodes " + owners.get(column) + " and " + electrode.name() + " both have column " + column
                                + " of " + name + "; libsonata would misname the columns");
            }
            if (electrode.columnMember().equals("index")) {
                found.accept("index", path + " is a group that holds index, expected a dataset" + BREAKS_LIBSONATA);
            }
            if (electrode.location()) {
                found.accept(
                        "location",
                        SonataPaths.electrode(electrode.name(), "location") + " should be named position"
                                + BREAKS_LIBSONATA);
            } else if (electrode.position() == null) {
                found.accept(
                        "position",
                        SonataPaths.electrode(electrode.name(), "position")
                                + " is missing or not three finite numbers; libsonata needs it");
            }
        }
        causes.values()
                .forEach(alike -> problems.add(
                        alike.get(0) + (alike.size() == 1 ? "" : " (and " + (alike.size() - 1) + " more electrodes)")));
        if (stored.stream().anyMatch(electrode -> electrode.columnMember().equals("electrode_id"))) {
            notes.add(SonataPaths.electrode("*", name)
                    + " is a group, as the specification says, but libsonata reads a dataset");
        }
        return owners;
    }

    private boolean checkNeuriteTypes(long rows) {
        Optional<Hdf5Dataset> types = file.find(SonataPaths.neuriteTypes(name))
                .filter(dataset -> (WeightsFile.isInteger(dataset) && Arrays.equals(dataset.shape(), new long[] {rows}))
                        || unexpected(dataset, "one integer for each of the " + rows + " rows"));
        types.ifPresent(dataset -> {
            LongSummaryStatistics codes = new LongSummaryStatistics();
            WeightsFile.forEachBlock(
                    dataset,
                    0,
                    rows,
                    (values, first) -> Arrays.stream(values).forEach(code -> codes.accept((long) code)));
            if (codes.getMin() < 0 || codes.getMax() >= NeuriteType.values().length) {
                notes.add(dataset.path() + " holds codes from " + codes.getMin() + " to " + codes.getMax()
                        + ", beyond the usual 0 to 6");
            }
        });
        return types.isPresent();
    }
}
