package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.morphology.Morphology;
import io.github.camelmpi.weights.input.morphology.Morphology.Section;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Lays the stubs and the myelin along the real axon. The simulator gives them no positions; this is BlueRecording's convention. */
record AxonPath(Polyline path) {

    private static final double STUB = 30;
    private static final double END = 2 * STUB + 1000;

    /** From the origin to the first leaf that is far enough, or else to the furthest, and on from there. */
    static AxonPath of(Morphology morphology) {
        List<Section> sections = morphology.sections();
        double[] reach = new double[sections.size()];
        boolean[] continued = new boolean[sections.size()];
        for (int i = 0; i < reach.length; i++) {
            Section section = sections.get(i);
            boolean root = section.parent() == Section.ROOT;
            reach[i] = (root ? section.points().get(0).length() : reach[section.parent()])
                    + Polyline.of(section.points()).length();
            if (!root && section.type() == NeuriteType.AXON) {
                continued[section.parent()] = true;
            }
        }
        int leaf = IntStream.range(0, reach.length)
                .filter(i -> sections.get(i).type() == NeuriteType.AXON && !continued[i] && reach[i] > 0)
                .reduce((best, next) -> reach[best] > END || reach[best] >= reach[next] ? best : next)
                .orElseThrow(() ->
                        new InvalidInputException(morphology.name() + " has no axon along which to lay the stubs"));
        Deque<Section> way = new ArrayDeque<>();
        for (int i = leaf; i != Section.ROOT; i = sections.get(i).parent()) {
            way.push(sections.get(i));
        }
        List<Point> points = new ArrayList<>(List.of(Point.ORIGIN));
        for (Section section : way) {
            for (Point point : section.points()) {
                if (point.minus(points.get(points.size() - 1)).length() > 0) {
                    points.add(point);
                }
            }
        }
        return new AxonPath(fitted(Polyline.of(points)));
    }

    private static Polyline fitted(Polyline whole) {
        if (whole.length() >= END) {
            return whole.only(IntStream.range(0, whole.lengths().length)
                    .filter(i -> i == 0 || whole.lengths()[i - 1] <= END)
                    .toArray());
        }
        List<Point> points = new ArrayList<>(whole.points());
        points.add(whole.steps(END, END, 1).get(0));
        return Polyline.of(points);
    }

    List<Point> firstStub(int compartments) {
        return span(0, STUB, STUB, compartments, 0, 1);
    }

    List<Point> secondStub(int compartments) {
        int last = path.lengths().length - 1;
        int from = Math.min(nearest(STUB), last - 1);
        return span(STUB, 2 * STUB, 2 * STUB, compartments, from, Math.max(from + 1, nearest(2 * STUB)));
    }

    List<Point> myelin(int compartments) {
        int last = path.lengths().length - 1;
        return span(2 * STUB, END, Double.POSITIVE_INFINITY, compartments, last - 1, last);
    }

    /** Only the points from {@code from} to {@code usedTo} count, or if there are not two, the given ones. */
    private List<Point> span(double from, double to, double usedTo, int compartments, int... otherwise) {
        double[] lengths = path.lengths();
        int[] inside = IntStream.range(0, lengths.length)
                .filter(i -> lengths[i] >= from && lengths[i] <= usedTo)
                .toArray();
        return path.only(inside.length >= 2 ? inside : otherwise).steps(from, to, compartments);
    }

    private int nearest(double length) {
        double[] lengths = path.lengths();
        return IntStream.range(0, lengths.length)
                .reduce((a, b) -> Math.abs(lengths[b] - length) < Math.abs(lengths[a] - length) ? b : a)
                .orElseThrow();
    }
}
