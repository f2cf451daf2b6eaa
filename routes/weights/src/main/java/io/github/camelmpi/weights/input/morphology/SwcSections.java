package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.morphology.Morphology.Section;
import io.github.camelmpi.weights.input.morphology.Morphology.Soma;
import io.github.camelmpi.weights.input.morphology.SwcReader.Sample;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Joins the points of an SWC file into sections, as NEURON's importer does. */
final class SwcSections {

    private final Path file;
    private final List<Sample> samples;
    private final int[] parents;
    private final int[] children;
    private final int[] somaChildren;
    private final int[] lastChild;

    SwcSections(Path file, List<Sample> samples, int[] parents) {
        this.file = file;
        this.samples = samples;
        this.parents = parents;
        children = new int[parents.length];
        somaChildren = new int[parents.length];
        lastChild = new int[parents.length];
        for (int i = 0; i < parents.length; i++) {
            if (parents[i] != SwcReader.ROOT) {
                children[parents[i]]++;
                lastChild[parents[i]] = i;
                somaChildren[parents[i]] += isSoma(i) ? 1 : 0;
            }
        }
    }

    Morphology morphology() {
        int[] byId = IntStream.range(0, parents.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> samples.get(i).id()))
                .mapToInt(i -> i)
                .toArray();
        Arrays.stream(byId).forEach(this::check);
        Soma soma = soma(Arrays.stream(byId).filter(this::isSoma).toArray());
        List<Section> sections = new ArrayList<>();
        int[] sectionOf = new int[parents.length];
        for (int i : byId) {
            if (isSoma(i)) {
                continue;
            }
            int parent = parents[i];
            Sample sample = samples.get(i);
            if (isSoma(parent) || children[parent] > 1 || samples.get(parent).type() != sample.type()) {
                List<Point> points = new ArrayList<>();
                boolean endsChain = soma.points().size() > 1 && somaChildren[parent] == 0;
                if (!isSoma(parent) || endsChain || isAlone(i)) {
                    points.add(point(parent));
                }
                sectionOf[i] = sections.size();
                sections.add(new Section(
                        sample.type(),
                        isSoma(parent) ? Section.ROOT : sectionOf[parent],
                        points,
                        " line " + sample.line()));
            } else {
                sectionOf[i] = sectionOf[parent];
            }
            sections.get(sectionOf[i]).points().add(point(i));
        }
        return new Morphology(file.toString(), soma, sections);
    }

    private void check(int i) {
        Sample sample = samples.get(i);
        if (sample.code() < 1 || sample.code() > 4) {
            throw error(i, "the type is " + sample.code() + ", but a simulator's cell has only types 1 to 4");
        }
        if (parents[i] == SwcReader.ROOT ? !isSoma(i) : isSoma(i) && !isSoma(parents[i])) {
            throw error(
                    i,
                    "point " + sample.id()
                            + (isSoma(i) ? " of the soma has a neurite as its parent" : " does not lead to the soma"));
        }
        if (sample.parent() > sample.id()) {
            throw error(
                    i, "point " + sample.id() + " has a lower id than its parent, which the simulator does not accept");
        }
    }

    /** Whether a section that starts here has no further point. */
    private boolean isAlone(int i) {
        return children[i] != 1
                || samples.get(lastChild[i]).type() != samples.get(i).type();
    }

    /** One point, a chain, or NeuroMorpho's three points, which count as one. */
    private Soma soma(int[] points) {
        int first = points[0];
        double diameter = 2 * samples.get(first).radius();
        if (points.length == 1 || (points.length == 3 && somaChildren[first] == 2)) {
            if (!(diameter >= 0 && diameter <= Point.MAX_COORDINATE)) {
                throw error(first, "the soma's radius is no length");
            }
            return new Soma(List.of(point(first)), diameter, false);
        }
        for (int i = 1; i < points.length; i++) {
            if (parents[points[i]] != points[i - 1]) {
                throw error(
                        points[i],
                        "the soma branches or has several parts, expected one point, a chain of points, or NeuroMorpho's three");
            }
        }
        return new Soma(Arrays.stream(points).mapToObj(this::point).toList(), diameter, false);
    }

    private boolean isSoma(int i) {
        return samples.get(i).type() == NeuriteType.SOMA;
    }

    private Point point(int i) {
        Point exact = samples.get(i).position();
        return Morphology.rounded(exact.x(), exact.y(), exact.z());
    }

    private InvalidInputException error(int i, String problem) {
        return InputMessages.error(file, samples.get(i).line(), problem);
    }
}
