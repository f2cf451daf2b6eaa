package io.github.camelmpi.sweep.solver;

import io.github.camelmpi.sweep.space.Point;
import java.util.Collection;

/** The points of a search that are running or finished. */
public interface Tried {

    /** Whether the point will not be run: it has been, or it breaks a requirement of the space. */
    boolean contains(Point point);

    /** The points whose losses are still to come, oldest first. */
    Collection<Point> inFlight();
}
