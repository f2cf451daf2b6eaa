package io.github.camelmpi.weights.field;

import java.util.Arrays;

/** The places along one direction at which a field is sampled, ascending, in metres. */
record GridAxis(double[] nodes) {

    /** The middles between the nodes, where a staggered grid holds the component along this axis. */
    GridAxis staggered() {
        double[] middles = new double[nodes.length - 1];
        Arrays.setAll(middles, i -> (nodes[i] + nodes[i + 1]) / 2);
        return new GridAxis(middles);
    }

    double first() {
        return nodes[0];
    }

    double last() {
        return nodes[nodes.length - 1];
    }

    /** Its ends count as inside, also after the rounding of a change of unit. */
    boolean contains(double place) {
        double slack = 4 * Math.ulp(Math.max(Math.abs(first()), Math.abs(last())));
        return place >= first() - slack && place <= last() + slack;
    }

    /** The node that starts the interval around a place. */
    int interval(double place) {
        int found = Arrays.binarySearch(nodes, place);
        return Math.max(0, Math.min(found >= 0 ? found : -found - 2, nodes.length - 2));
    }

    /** How far a place is through an interval, from 0 to 1. */
    double fraction(int interval, double place) {
        if (nodes.length == 1) {
            return 0;
        }
        return Math.max(0, Math.min(1, (place - nodes[interval]) / (nodes[interval + 1] - nodes[interval])));
    }
}
