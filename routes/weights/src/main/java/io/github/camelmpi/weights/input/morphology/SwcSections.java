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
    private final int[] byId;

    SwcSections(Path file, List<Sample> samples, int[] parents) {
        this.file = file;
        this.samples = samples;
        this.parents = parents;
        children = new int[parents.length];
        somaChildren = new int[parents.length];
        byId = IntStream.range(0, parents.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> samples.get(i).id()))
                .mapToInt(i -> i)
                .toArray();
        for (int i = 0; i < parents.length; i++) {
            if (parents[i] != SwcReader.ROOT) {
                children[parents[i]]++;
                somaChildren[parents[i]] += isSoma(i) ? 1 : 0;
            }
        }
    }

    Morphology morphology() {
        Arrays.stream(byId).forEach(this::check);
        Soma soma = soma(Arrays.stream(byId).filter(this::isSoma).toArray());
        List<Section> sections = new ArrayList<>();
        int[] sectionOf = new int[parents.length];
        for (int place = 0; place < byId.length; place++) {
            int i = byId[place];
            if (isSoma(i)) {
                continue;
            }
            int parent = parents[i];
            Sample sample = samples.get(i);
            if (!continues(place)) {
                List<Point> points = new ArrayList<>();
                boolean endsChain = soma.points().size() > 1 && (somaChildren[parent] == 0 || parent == byId[0]);
                if (!isSoma(parent) || endsChain || !continues(place + 1)) {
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

    /**
     * Whether the point at this place in the order of ids is in the section of the one before it. A fork at a neurite's
     * first point ends no section, unless that is the file's second point.
     */
    private boolean continues(int place) {
        if (place == byId.length || parents[byId[place]] != byId[place - 1]) {
            return false;
        }
        int parent = byId[place - 1];
        return samples.get(parent).type() == samples.get(byId[place]).type()
                && (children[parent] == 1 || (place > 2 && isSoma(parents[parent])));
    }

    /** One point, a chain, or NeuroMorpho's three points, which count as one. */
    private Soma soma(int[] points) {
        int first = points[0];
        double diameter = 2 * samples.get(first).radius();
        if (points.length == 1 || (points.length == 3 && isSphere(first, points[1], points[2]))) {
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

    /** NeuroMorpho's form: two bare points, a radius from the centre. */
    private boolean isSphere(int centre, int one, int other) {
        double radius = samples.get(centre).radius();
        double length = point(one).minus(point(centre)).length()
                + point(other).minus(point(centre)).length();
        return IntStream.of(one, other)
                        .allMatch(i -> parents[i] == centre
                                && children[i] == 0
                                && samples.get(i).radius() == radius)
                && Math.abs(length - 2 * radius) < 0.02 * radius;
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
