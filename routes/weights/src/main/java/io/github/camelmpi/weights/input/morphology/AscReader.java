package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.weights.input.morphology.Morphology.Section;
import io.github.camelmpi.weights.input.morphology.Morphology.Soma;
import io.github.camelmpi.weights.input.text.InputFile;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a morphology in Neurolucida's text format. Markers, spines, texts and other contours are passed over. */
final class AscReader {

    private static final int MAX_BYTES = 64 << 20;
    private static final int MAX_DEPTH = 1000;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Map<String, NeuriteType> TAGS = Map.of(
            "cellbody",
            NeuriteType.SOMA,
            "axon",
            NeuriteType.AXON,
            "dendrite",
            NeuriteType.BASAL,
            "apical",
            NeuriteType.APICAL);

    /** A run of points of the top-level list that is being read. */
    private record Run(int parent, List<Point> points, long line) {}

    private final Path file;
    private final AscTokens tokens;
    private final List<Section> sections = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private @Nullable NeuriteType tag;
    private @Nullable Soma soma;
    private double firstDiameter;
    private int points;

    private AscReader(Path file, String text) {
        this.file = file;
        this.tokens = new AscTokens(file, text);
    }

    static Morphology read(Path file) {
        AscReader reader =
                new AscReader(file, InputFile.text(file, MAX_BYTES, file + " is larger than the limit of 64 MiB"));
        while (reader.tokens.kind() != AscTokens.END) {
            reader.topLevel();
        }
        if (reader.soma == null) {
            throw reader.tokens.error("no soma: no contour up to here is tagged (CellBody)");
        }
        return new Morphology(file.toString(), reader.soma, reader.sections);
    }

    private void topLevel() {
        long line = tokens.line();
        if (tokens.kind() != '(') {
            throw tokens.error(InputMessages.quote(tokens.word())
                    + " is outside any list; is a bracket missing, or one too many?");
        }
        tokens.next();
        if (tokens.kind() == AscTokens.WORD) {
            skipPast(')', line);
            return;
        }
        tag = null;
        runs.clear();
        branches(Section.ROOT, 0, line);
        if (tag == NeuriteType.SOMA) {
            takeSoma(line);
        } else if (tag != null) {
            int first = sections.size();
            for (Run run : runs) {
                sections.add(new Section(
                        tag,
                        run.parent() == Section.ROOT ? Section.ROOT : first + run.parent(),
                        run.points(),
                        " line " + run.line()));
            }
        } else if (runs.size() > 1) {
            throw InputMessages.error(file, line, "this tree has none of the tags (Axon), (Dendrite) and (Apical)");
        }
    }

    private void takeSoma(long line) {
        if (soma != null || runs.size() != 1) {
            throw InputMessages.error(
                    file,
                    line,
                    soma != null
                            ? "a second (CellBody); a soma of several contours is not read"
                            : "the (CellBody) is not one run of points");
        }
        soma = new Soma(runs.get(0).points(), firstDiameter, true);
    }

    /** Reads the branches of a list, which bars separate, and its closing bracket. */
    private void branches(int parent, int depth, long opened) {
        if (depth > MAX_DEPTH) {
            throw tokens.error("more than the limit of " + MAX_DEPTH + " levels of branches");
        }
        int run = parent;
        boolean forked = false;
        while (tokens.kind() != ')') {
            char kind = tokens.kind();
            long line = tokens.line();
            requireMore(opened);
            if (kind == '>' || (kind == AscTokens.WORD && looksLikeNumber()) || (kind == '|' && depth == 0)) {
                throw tokens.error(InputMessages.quote(tokens.word()) + " is out of place; is a bracket missing?");
            }
            tokens.next();
            if (kind == '|') {
                run = parent;
                forked = false;
            } else if (kind == '<') {
                skipPast('>', line);
            } else if (kind == '(' && isProperty()) {
                property(depth, line);
            } else if (kind == '(' && forked) {
                throw tokens.error("the branch goes on after its children; is a bracket or a | missing?");
            } else if (kind == '(' && tokens.kind() == AscTokens.WORD) {
                run = addPoint(run, parent, line);
            } else if (kind == '(') {
                int before = runs.size();
                branches(run, depth + 1, line);
                forked = runs.size() > before;
            }
        }
        tokens.next();
    }

    private boolean isProperty() {
        return tokens.kind() == AscTokens.TEXT || (tokens.kind() == AscTokens.WORD && !looksLikeNumber());
    }

    private boolean looksLikeNumber() {
        String word = tokens.word();
        return !Character.isLetter(word.charAt(0))
                || word.equalsIgnoreCase("nan")
                || word.regionMatches(true, 0, "infinity", 0, Math.max(3, word.length()));
    }

    private void property(int depth, long line) {
        NeuriteType named = TAGS.get(tokens.word().toLowerCase(Locale.ROOT));
        if (named != null && (depth > 0 || tag != null) && named != tag) {
            throw tokens.error("(" + tokens.word() + ") is inside a list of another kind; is a bracket missing?");
        }
        tag = named == null ? tag : named;
        skipPast(')', line);
    }

    /** Returns the run that has the point, which it starts if the branch has none yet. */
    private int addPoint(int run, int parent, long line) {
        double[] values = point();
        Point point = Morphology.rounded(values[0], values[1], values[2]);
        if (run != parent) {
            runs.get(run).points().add(point);
            return run;
        }
        List<Point> started = new ArrayList<>();
        if (parent == Section.ROOT) {
            firstDiameter = values[3];
        } else {
            List<Point> before = runs.get(parent).points();
            if (before.get(before.size() - 1).minus(point).length() > 0) {
                started.add(before.get(before.size() - 1));
            }
        }
        started.add(point);
        runs.add(new Run(parent, started, line));
        return runs.size() - 1;
    }

    /** x, y, z and a diameter. The name of a slice may follow them. */
    private double[] point() {
        if (++points > Morphology.MAX_POINTS) {
            throw tokens.error("more than the limit of " + Morphology.MAX_POINTS + " points");
        }
        double[] values = new double[4];
        int count = 0;
        for (; tokens.kind() == AscTokens.WORD && (count < 3 || looksLikeNumber()); tokens.next()) {
            String word = tokens.word();
            double value = NUMBER.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
            if (count == values.length || !(Math.abs(value) <= Point.MAX_COORDINATE)) {
                throw tokens.error(
                        count == values.length
                                ? "a point has more than four numbers"
                                : InputMessages.unexpected(
                                        "a point's value", word, "a number within ±1e12, with a decimal point"));
            }
            values[count++] = value;
        }
        if (tokens.kind() == AscTokens.WORD) {
            tokens.next();
        }
        if (count < 3 || tokens.kind() != ')') {
            throw tokens.error("a point is cut short or not closed, expected (x y z diameter)");
        }
        tokens.next();
        return values;
    }

    private void skipPast(char close, long opened) {
        for (int depth = 0; depth > 0 || tokens.kind() != close; tokens.next()) {
            requireMore(opened);
            depth += tokens.kind() == '(' ? 1 : tokens.kind() == ')' ? -1 : 0;
            if (depth < 0) {
                throw tokens.error("the spine that begins on line " + opened + " is not closed");
            }
            if (depth > 0
                    && tokens.kind() == AscTokens.WORD
                    && TAGS.containsKey(tokens.word().toLowerCase(Locale.ROOT))) {
                throw tokens.error("(" + tokens.word() + ") is inside the marker or property of line " + opened
                        + "; is a bracket missing?");
            }
        }
        tokens.next();
    }

    private void requireMore(long opened) {
        if (tokens.kind() == AscTokens.END) {
            throw tokens.error("the file ends inside the list that begins on line " + opened);
        }
    }
}
