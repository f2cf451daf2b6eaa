package io.github.camelmpi.weights.export;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.weights.discretise.DividedCell;
import io.github.camelmpi.weights.input.circuit.CellTable;
import io.github.camelmpi.weights.kernel.MixedKernel;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.weights.sonata.SonataWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;

/** A rank's part of the export of morphologies that are divided as the simulator does. */
public record CircuitExport(ExportTask.Request request, Hdf5Layout layout, TaskContext context) {

    /** This rank's cells of one population: those from {@code first} up to {@code end} in the table. */
    private record Part(CellTable table, ShapeStore shapes, int first, int end, long rows) {}

    /** The file for one population's compartments. If there are several, each has its name before the ending. */
    public static Path segmentsFile(Path given, String population, int populations) {
        return populations == 1
                ? given
                : given.resolveSibling(given.getFileName()
                        .toString()
                        .replaceFirst("(\\.[^.]*)?$", Matcher.quoteReplacement("-" + population) + "$1"));
    }

    Rows declare() throws IOException {
        Map<Part, SonataWriter> parts = new LinkedHashMap<>();
        List<CellTable> tables = request.circuit().tables();
        Population common = request.population();
        for (CellTable table : tables) {
            Part part = share(table, parts.size());
            Population population =
                    new Population(table.population(), common.electrodes(), common.sigma(), common.onesColumn(), true);
            parts.put(
                    part,
                    SonataWriter.declare(
                            population,
                            Arrays.copyOfRange(table.ids(), part.first(), part.end()),
                            part.rows(),
                            layout,
                            context,
                            request.float32Positions()));
        }
        for (Part part : request.segmentsOut() == null ? Set.<Part>of() : parts.keySet()) {
            saveSegments(
                    part,
                    segmentsFile(
                            Path.of(Objects.requireNonNull(request.segmentsOut())),
                            part.table().population(),
                            tables.size()));
        }
        long total = context.communicator()
                .allReduce(parts.keySet().stream().mapToLong(Part::rows).sum(), Reduction.<Long>sum());
        return () -> write(parts, total);
    }

    /** A cell goes to the rank whose share of the rows holds its first. */
    private Part share(CellTable table, int number) throws IOException {
        Communicator ranks = context.communicator();
        Path scratch = layout.scratchFolder();
        ShapeStore shapes = new ShapeStore(table, ranks, rank -> scratch.resolve("shapes-" + number + "-" + rank));
        long[] starts = new long[table.ids().length + 1];
        Arrays.setAll(starts, cell -> cell == 0 ? 0 : starts[cell - 1] + shapes.rows(cell - 1));
        IntUnaryOperator firstOf = rank -> {
            int found = Arrays.binarySearch(starts, starts[starts.length - 1] * rank / ranks.size());
            return found < 0 ? -found - 1 : found;
        };
        int first = firstOf.applyAsInt(ranks.rank());
        int end = firstOf.applyAsInt(ranks.rank() + 1);
        return new Part(table, shapes, first, end, starts[end] - starts[first]);
    }

    private void saveSegments(Part part, Path file) throws IOException {
        Communicator ranks = context.communicator();
        IntFunction<Path> piece = rank -> layout.scratchFolder().resolve("segments-" + rank);
        try (Writer out = Files.newBufferedWriter(piece.apply(ranks.rank()));
                ShapeStore shapes = part.shapes()) {
            for (int cell = part.first(); cell < part.end(); cell++) {
                UnaryOperator<Point> place = part.table().placement(cell);
                for (DividedCell.Part section : shapes.shape(cell).parts()) {
                    for (Point end : section.ends()) {
                        Point at = place.apply(end);
                        out.write(part.table().ids()[cell] + "," + section.id() + "," + at.x() + "," + at.y() + ","
                                + at.z() + "," + section.type().ordinal() + "\n");
                    }
                }
            }
        }
        ranks.barrier();
        if (ranks.rank() == 0) {
            try {
                Files.createDirectories(file.resolveSibling(""));
                AtomicFile.write(file, out -> {
                    out.write("id,section,x,y,z,neurite_type\n");
                    for (int rank = 0; rank < ranks.size(); rank++) {
                        try (Reader in = Files.newBufferedReader(piece.apply(rank))) {
                            in.transferTo(out);
                        }
                    }
                });
            } catch (IOException e) {
                throw new InvalidInputException("cannot write " + file + ": " + FileErrors.reason(e), e);
            }
        }
        ranks.barrier();
    }

    /** The first rank alone tells the total, so that the host's sum is right from the start. */
    private long write(Map<Part, SonataWriter> parts, long total) throws IOException {
        Population common = request.population();
        long told = context.communicator().rank() == 0 ? total : 0;
        double[] row = new double[common.electrodes().size()];
        Compartments placed = new Compartments();
        long done = 0;
        context.progress(done, told);
        try (MixedKernel kernel =
                new MixedKernel(common.electrodes(), Objects.requireNonNull(common.sigma()), request.minDistance())) {
            for (Map.Entry<Part, SonataWriter> entry : parts.entrySet()) {
                Part part = entry.getKey();
                try (ShapeStore shapes = part.shapes()) {
                    for (int cell = part.first(); cell < part.end(); cell++) {
                        placed.clear();
                        shapes.shape(cell).addTo(placed, part.table().placement(cell));
                        entry.getValue().beginCell(part.table().ids()[cell], placed.size());
                        ExportTask.weigh(placed, kernel, row, entry.getValue());
                        done += placed.size();
                        context.progress(done, told);
                    }
                }
                entry.getValue().finish();
            }
            return kernel.clamped();
        }
    }
}
