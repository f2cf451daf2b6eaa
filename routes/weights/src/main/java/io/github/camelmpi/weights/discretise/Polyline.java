package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.weights.model.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Points, each with its path length. */
record Polyline(List<Point> points, double[] lengths) {

    static Polyline of(List<Point> points) {
        double[] lengths = new double[points.size()];
        for (int i = 1; i < lengths.length; i++) {
            lengths[i] = lengths[i - 1] + points.get(i).minus(points.get(i - 1)).length();
        }
        return new Polyline(points, lengths);
    }

    double length() {
        return lengths[lengths.length - 1];
    }

    /** Some of its points, with the path lengths that they have here. */
    Polyline only(int... indexes) {
        return new Polyline(
                Arrays.stream(indexes).mapToObj(points::get).toList(),
                Arrays.stream(indexes).mapToDouble(i -> lengths[i]).toArray());
    }

    /** The ends of equal steps between two path lengths. Beyond its own ends it goes on straight. */
    List<Point> steps(double from, double to, int count) {
        List<Point> ends = new ArrayList<>(count + 1);
        int after = Math.min(1, lengths.length - 1);
        for (int i = 0; i <= count; i++) {
            double at = from + (to - from) * i / count;
            while (after < lengths.length - 1 && lengths[after] < at) {
                after++;
            }
            int before = Math.max(0, after - 1);
            double span = lengths[after] - lengths[before];
            Point start = points.get(before);
            ends.add(
                    span == 0
                            ? start
                            : start.plus(points.get(after).minus(start).times((at - lengths[before]) / span)));
        }
        return ends;
    }
}
