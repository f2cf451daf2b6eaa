package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.DecimalParser;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.input.text.RecordCursor;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Reads a morphology in the SWC format. */
final class SwcReader {

    private static final int MAX_POINTS = Morphology.MAX_POINTS;
    private static final List<String> COLUMNS = List.of("id", "type", "x", "y", "z", "radius", "parent");
    static final int ROOT = -1;

    /** @param code its type as the file gives it */
    record Sample(long id, NeuriteType type, long code, Point position, double radius, long parent, long line) {}

    private final Path file;
    private final DecimalParser numbers;
    private final List<Sample> samples = new ArrayList<>();
    private final Map<Long, Integer> indexById = new HashMap<>();

    private SwcReader(Path file) {
        this.file = file;
        this.numbers = new DecimalParser(file, true);
    }

    /** The soma at the origin, then a segment for each other point that has a parent, in file order. */
    static Compartments read(Path file) {
        SwcReader swc = new SwcReader(file);
        swc.readSamples();
        int[] parents = swc.parents();
        swc.refuseCycles(parents);
        return swc.compartments(parents, swc.soma());
    }

    /** The sections that the simulator makes of it. */
    static Morphology sections(Path file) {
        SwcReader swc = new SwcReader(file);
        swc.readSamples();
        int[] parents = swc.parents();
        swc.refuseCycles(parents);
        swc.soma();
        return new SwcSections(file, swc.samples, parents).morphology();
    }

    private void readSamples() {
        try (RecordCursor lines = new RecordCursor(file, '#', false, RecordCursor.Position.START)) {
            while (lines.next()) {
                List<String> words = words(lines.text(0));
                boolean title =
                        samples.isEmpty() && !words.isEmpty() && words.stream().noneMatch(SwcReader::isNumeric);
                if (!words.isEmpty() && !title) {
                    add(sample(words, lines.line()));
                }
            }
        }
    }

    private static List<String> words(String line) {
        // Commas are decimal marks where something else separates the values.
        String[] words = StringUtils.split(line, " \t;\u00a0");
        boolean separated = words.length >= COLUMNS.size() && !words[0].endsWith(",");
        return List.of(separated ? words : StringUtils.split(line, " \t;\u00a0,"));
    }

    private static boolean isNumeric(String word) {
        return word.matches("[+-]?[\\d.,]+");
    }

    private Sample sample(List<String> words, long line) {
        if (words.size() < COLUMNS.size()) {
            throw error(line, words.size() + " values, expected 7: " + String.join(" ", COLUMNS));
        }
        Point position = new Point(number(words, 2, line), number(words, 3, line), number(words, 4, line));
        long code = whole(words, 1, line);
        double radius = code == 1 ? numbers.parse(words.get(5), line) : Double.NaN;
        return new Sample(
                whole(words, 0, line), neuriteType(code), code, position, radius, whole(words, 6, line), line);
    }

    private double number(List<String> words, int column, long line) {
        double value = numbers.parse(words.get(column), line);
        if (!(Math.abs(value) <= Point.MAX_COORDINATE)) {
            throw error(
                    line, InputMessages.unexpected(COLUMNS.get(column), words.get(column), "a number within ±1e12"));
        }
        return value;
    }

    /** SWC's types 1 to 4; any other counts as basal. */
    private static NeuriteType neuriteType(long swc) {
        return swc >= 1 && swc <= 4 ? NeuriteType.ofCode((int) swc - 1) : NeuriteType.BASAL;
    }

    private long whole(List<String> words, int column, long line) {
        double value = numbers.parse(words.get(column), line);
        if (value != Math.rint(value) || Math.abs(value) >= 0x1p53) {
            throw error(line, InputMessages.unexpected(COLUMNS.get(column), words.get(column), "a whole number"));
        }
        return (long) value;
    }

    private InvalidInputException error(long line, String problem) {
        return InputMessages.error(file, line, problem);
    }

    private void add(Sample sample) {
        if (samples.size() == MAX_POINTS) {
            throw error(sample.line(), "more than the limit of " + MAX_POINTS + " points");
        }
        Integer earlier = indexById.putIfAbsent(sample.id(), samples.size());
        if (earlier != null) {
            long first = samples.get(earlier).line();
            throw error(sample.line(), "duplicate id " + sample.id() + ", first on line " + first);
        }
        samples.add(sample);
    }

    private int[] parents() {
        int[] parents = new int[samples.size()];
        for (int i = 0; i < parents.length; i++) {
            Sample sample = samples.get(i);
            Integer parent = indexById.get(sample.parent());
            // Some tools write 0 for "no parent" where ids start at 1.
            boolean root = sample.parent() < 0
                    || (parent == null && sample.parent() == 0 && sample.type() == NeuriteType.SOMA);
            if (root) {
                parents[i] = ROOT;
            } else if (parent == null) {
                throw error(
                        sample.line(), "the parent of point " + sample.id() + ", " + sample.parent() + ", is missing");
            } else {
                parents[i] = parent;
            }
        }
        return parents;
    }

    /** Walks up from each point. A walk that meets its own trail has found a cycle; an older trail leads to a root. */
    private void refuseCycles(int[] parents) {
        int[] trail = new int[parents.length];
        for (int start = 0; start < parents.length; start++) {
            int at = start;
            while (at != ROOT && trail[at] == 0) {
                trail[at] = start + 1;
                at = parents[at];
            }
            if (at != ROOT && trail[at] == start + 1) {
                Sample sample = samples.get(at);
                throw error(sample.line(), "point " + sample.id() + " is its own ancestor: the parents form a cycle");
            }
        }
    }

    private Point soma() {
        List<Point> points = samples.stream()
                .filter(sample -> sample.type() == NeuriteType.SOMA)
                .map(Sample::position)
                .toList();
        if (points.isEmpty()) {
            throw error(samples.isEmpty() ? 1 : samples.get(0).line(), "no soma: no point from here on has type 1");
        }
        Point sum = points.stream().reduce(Point.ORIGIN, Point::plus);
        return new Point(sum.x() / points.size(), sum.y() / points.size(), sum.z() / points.size());
    }

    private Compartments compartments(int[] parents, Point soma) {
        Compartments cell = new Compartments();
        cell.add(Point.ORIGIN, Point.ORIGIN, NeuriteType.SOMA);
        for (int i = 0; i < parents.length; i++) {
            Sample sample = samples.get(i);
            if (sample.type() != NeuriteType.SOMA && parents[i] != ROOT) {
                Point parent = samples.get(parents[i]).position();
                cell.add(parent.minus(soma), sample.position().minus(soma), sample.type());
            }
        }
        return cell;
    }
}
