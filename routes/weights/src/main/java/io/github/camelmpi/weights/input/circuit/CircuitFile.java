package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.input.morphology.MorphologyFile;
import io.github.camelmpi.weights.input.sonata.CircuitConfig;
import io.github.camelmpi.weights.input.text.CsvTable;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Compartments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/** The file that says where the cells' compartments are. It travels to the ranks, so its path is text. */
public record CircuitFile(Form form, String path, CellChoice choice) {

    private static final int MAX_CELLS = 20_000_000;

    public enum Form {
        /** A simulator's own compartments. */
        SEGMENTS,
        /** Placed morphologies. */
        CELLS,
        /** A SONATA circuit's configuration. */
        CIRCUIT
    }

    public CircuitFile {
        if (form != Form.CIRCUIT && choice.nodeSet() != null) {
            throw new InvalidInputException("a node set needs a SONATA circuit");
        }
        if (form == Form.SEGMENTS && (choice.axon() != null || choice.report() != null)) {
            throw new InvalidInputException((choice.axon() != null ? "axon" : "compartments")
                    + " does not apply to segments, which are divided already");
        }
    }

    public static CircuitFile of(Form form, Path path) {
        return new CircuitFile(form, path.toString(), CellChoice.DEFAULT);
    }

    /** The same, with each of its paths changed. */
    public CircuitFile resolved(UnaryOperator<Path> resolve) {
        Function<@Nullable String, @Nullable String> changed =
                text -> text == null ? null : resolve.apply(Path.of(text)).toString();
        return new CircuitFile(
                form,
                resolve.apply(Path.of(path)).toString(),
                new CellChoice(
                        choice.population(),
                        choice.nodeSet(),
                        changed.apply(choice.nodeSets()),
                        choice.axon(),
                        changed.apply(choice.report())));
    }

    /** Whether its morphologies are divided as the simulator does. Then {@link #tables} reads it, and else {@link #open}. */
    public boolean followsSimulator() {
        return form == Form.CIRCUIT || choice.axon() != null || choice.report() != null;
    }

    /** Whether reading it loads native code, which a host must leave to a rank. */
    public boolean needsHdf5() {
        return form == Form.CIRCUIT
                || choice.report() != null
                || morphologies().stream().anyMatch(file -> new MorphologyFile(file, "").isH5());
    }

    /** Its populations. */
    public List<CellTable> tables() {
        return form == Form.CIRCUIT ? new SonataCircuit(Path.of(path), choice).tables() : List.of(placedCells());
    }

    private CellTable placedCells() {
        Long2LongHashMap lines = new Long2LongHashMap(CellReader.NO_LINE);
        LongStream.Builder ids = LongStream.builder();
        IntStream.Builder morphologyOf = IntStream.builder();
        DoubleStream.Builder placements = DoubleStream.builder();
        Map<MorphologyFile, Integer> morphologies = new LinkedHashMap<>();
        try (CsvTable table = table()) {
            PlacedCellsReader reader = new PlacedCellsReader(table);
            while (table.next()) {
                long id = table.whole(table.column("id"));
                note(id, table.line(), lines, table);
                ids.add(id);
                morphologyOf.add(morphologies.computeIfAbsent(reader.morphologyFile(), first -> morphologies.size()));
                Arrays.stream(reader.placement()).forEach(placements);
            }
            requireCells(lines);
            AxonRule axon = choice.axon();
            return new CellTable(
                    Objects.requireNonNullElse(choice.population(), CellChoice.UNNAMED),
                    ids.build().toArray(),
                    List.copyOf(morphologies.keySet()),
                    morphologyOf.build().toArray(),
                    axon == null
                            ? List.of()
                            : Collections.nCopies(lines.size(), new CellRule(axon, CellRule.USUAL_STEP)),
                    placements.build().toArray(),
                    Set.of(),
                    Optional.ofNullable(choice.report()).map(Path::of),
                    table.notices());
        }
    }

    /**
     * Shows the cells that have one of some ids to the visitor, in any order, whatever the form.
     *
     * @param visitor may not keep the compartments
     * @return notices of what the file holds that was not read
     */
    public List<String> forEachCell(LongPredicate ids, Consumer<Cell> visitor) {
        if (!followsSimulator()) {
            return forEach(cell -> {
                if (ids.test(cell.id())) {
                    visitor.accept(new Cell(cell.id(), cell.compartments()));
                }
            });
        }
        List<String> notices = new ArrayList<>();
        for (CellTable table : tables()) {
            notices.addAll(table.notices());
            table.divide(
                    cell -> ids.test(table.ids()[cell]),
                    (shape, cells) -> cells.forEach(cell -> {
                        Compartments placed = new Compartments();
                        shape.addTo(placed, table.placement(cell));
                        visitor.accept(new Cell(table.ids()[cell], placed));
                    }));
        }
        return notices;
    }

    /** All its cells at once. */
    public List<Cell> allCells(Consumer<String> notices) {
        List<Cell> cells = new ArrayList<>();
        forEachCell(
                        id -> true,
                        cell -> cells.add(
                                new Cell(cell.id(), cell.compartments().copy())))
                .forEach(notices);
        if (followsSimulator()) {
            cells.sort(Comparator.comparingLong(Cell::id));
        }
        return cells;
    }

    /** All the files that it names. Of these, only a SONATA circuit's node files and templates are read. */
    public Set<Path> referenced() {
        Set<Path> files = new LinkedHashSet<>();
        if (!followsSimulator()) {
            return morphologies();
        }
        for (CellTable table : tables()) {
            files.addAll(table.sources());
            table.report().ifPresent(files::add);
            table.morphologies().forEach(morphology -> files.add(morphology.path()));
        }
        return files;
    }

    /** The files that no output may replace: those that are read, and the rest of a circuit. */
    public Stream<Path> parts() {
        return Stream.concat(
                referenced().stream(),
                form == Form.CIRCUIT ? new CircuitConfig(Path.of(path)).namedFiles() : Stream.empty());
    }

    /** A cursor before the first cell. */
    public CellReader open() {
        CsvTable table = table();
        try {
            return form == Form.SEGMENTS ? new SegmentsReader(table) : new PlacedCellsReader(table);
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    private Set<Path> morphologies() {
        Set<Path> files = new LinkedHashSet<>();
        if (form == Form.CELLS) {
            try (CsvTable table = table()) {
                int column = table.column("morphology");
                while (table.next()) {
                    files.add(table.path(column));
                }
            }
        }
        return files;
    }

    private CsvTable table() {
        return new CsvTable(Path.of(path), "id", form == Form.SEGMENTS ? "section" : "morphology", "x", "y", "z");
    }

    /**
     * Shows every cell to the visitor, and checks what no single cell can show: that there are some, each once.
     *
     * @return notices of what the file holds that was not read
     */
    public List<String> forEach(Consumer<CellReader> visitor) {
        Long2LongHashMap lines = new Long2LongHashMap(16, 0.75f, CellReader.NO_LINE);
        try (CellReader reader = open()) {
            CsvTable table = reader.table;
            while (reader.next()) {
                note(reader.id(), reader.position().line(), lines, table);
                visitor.accept(reader);
            }
            requireCells(lines);
            return table.notices();
        }
    }

    private void note(long id, long line, Long2LongHashMap lines, CsvTable table) {
        long earlier = lines.putIfAbsent(id, line);
        if (earlier != CellReader.NO_LINE) {
            String advice = form == Form.SEGMENTS ? "; keep a cell's lines together" : "";
            throw table.error(line, "duplicate id " + id + ", first on line " + earlier + advice);
        }
        if (lines.size() > MAX_CELLS) {
            throw table.error(line, "more than the limit of " + MAX_CELLS + " cells");
        }
    }

    private void requireCells(Long2LongHashMap lines) {
        if (lines.isEmpty()) {
            throw new InvalidInputException(path + " has a header but no cells");
        }
    }
}
