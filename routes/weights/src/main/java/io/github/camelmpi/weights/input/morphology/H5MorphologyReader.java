package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.morphology.Morphology.Section;
import io.github.camelmpi.weights.input.morphology.Morphology.Soma;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a morphology in version 1 of the H5 format: a table of points, and one of sections. */
final class H5MorphologyReader {

    private static final int POINT_COLUMNS = 4;
    private static final int SECTION_COLUMNS = 3;
    private static final int SOMA = 1;

    private H5MorphologyReader() {}

    static Morphology read(Path path, String group) {
        String name = group.isEmpty() ? path.toString() : path + " /" + group;
        try (Hdf5Reader file = Hdf5Reader.open(path)) {
            return of(
                    name,
                    table(name, file.dataset(group + "/points"), POINT_COLUMNS).doubles(),
                    table(name, file.dataset(group + "/structure"), SECTION_COLUMNS)
                            .longs());
        }
    }

    private static Hdf5Dataset table(String name, Hdf5Dataset dataset, int columns) {
        long[] shape = dataset.shape();
        if (shape.length != 2 || shape[1] != columns || shape[0] > Morphology.MAX_POINTS) {
            throw new InvalidInputException(name + ": " + dataset.path() + " has the shape " + Arrays.toString(shape)
                    + ", expected " + columns + " columns, and at most " + Morphology.MAX_POINTS + " rows");
        }
        return dataset;
    }

    /** @param structure each section's first point, type and parent */
    static Morphology of(String name, double[] points, long[] structure) {
        int count = structure.length / SECTION_COLUMNS;
        if (count == 0 || structure[1] != SOMA) {
            throw new InvalidInputException(name + ": no soma: the first row of /structure does not have type 1");
        }
        Soma soma = new Soma(points(name, points, structure, 0), points[POINT_COLUMNS * (int) structure[0] + 3], true);
        List<Section> sections = new ArrayList<>();
        // Rows at the end may have no points, and are then no sections.
        for (int row = 1; row < count && !isEmptyFrom(row, structure, points.length / POINT_COLUMNS); row++) {
            long type = structure[SECTION_COLUMNS * row + 1];
            long parent = structure[SECTION_COLUMNS * row + 2];
            String place = ", row " + row + " of /structure";
            if (type < 2 || type > 4 || parent < -1 || parent >= row) {
                throw new InvalidInputException(name + place + ": the type is " + type + " and the parent " + parent
                        + ", expected 2 (axon), 3 (basal) or 4 (apical), and an earlier row");
            }
            List<Point> own = points(name, points, structure, row);
            if (parent > 0
                    && sections.get((int) parent - 1).last().minus(own.get(0)).length() > 0) {
                own.add(0, sections.get((int) parent - 1).last());
            }
            sections.add(new Section(
                    NeuriteType.ofCode((int) type - 1), parent > 0 ? (int) parent - 1 : Section.ROOT, own, place));
        }
        return new Morphology(name, soma, sections);
    }

    private static List<Point> points(String name, double[] all, long[] structure, int row) {
        long total = all.length / POINT_COLUMNS;
        long first = structure[SECTION_COLUMNS * row];
        long end = SECTION_COLUMNS * (row + 1) < structure.length ? structure[SECTION_COLUMNS * (row + 1)] : total;
        if (first < 0 || end <= first || end > total) {
            throw new InvalidInputException(name + ", row " + row + " of /structure: its points run from " + first
                    + " up to " + end + ", but /points has " + total);
        }
        List<Point> points = new ArrayList<>();
        for (int at = POINT_COLUMNS * (int) first; at < POINT_COLUMNS * end; at += POINT_COLUMNS) {
            if (!Arrays.stream(all, at, at + POINT_COLUMNS)
                    .allMatch(value -> Math.abs(value) <= Point.MAX_COORDINATE)) {
                throw new InvalidInputException(
                        name + ", row " + at / POINT_COLUMNS + " of /points: expected numbers within ±1e12");
            }
            points.add(Morphology.rounded(all[at], all[at + 1], all[at + 2]));
        }
        return points;
    }

    private static boolean isEmptyFrom(int row, long[] structure, int points) {
        return IntStream.range(row, structure.length / SECTION_COLUMNS)
                .allMatch(later -> structure[SECTION_COLUMNS * later] == points);
    }
}
