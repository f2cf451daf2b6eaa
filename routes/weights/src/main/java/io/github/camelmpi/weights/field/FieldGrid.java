package io.github.camelmpi.weights.field;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A potential, or one component of an electric field, on a rectilinear grid. */
public final class FieldGrid {

    public static final double METRES_PER_MICROMETRE = 1e-6;

    private final Path file;
    private final Hdf5Dataset values;
    private final GridAxis xs;
    private final GridAxis ys;
    private final GridAxis zs;
    private final TileCache tiles;
    private TileCache.@Nullable Tile last;

    FieldGrid(Path file, Hdf5Dataset values, GridAxis[] axes, TileCache tiles) {
        this.file = file;
        this.values = values;
        this.xs = axes[0];
        this.ys = axes[1];
        this.zs = axes[2];
        this.tiles = tiles;
    }

    /** The value at a point given in µm, interpolated trilinearly. */
    public double at(Point point) {
        Point place = point.times(METRES_PER_MICROMETRE);
        if (!xs.contains(place.x()) || !ys.contains(place.y()) || !zs.contains(place.z())) {
            throw new InvalidInputException("the point " + point + " µm is outside the grid of " + file
                    + ", which spans x " + span(xs) + ", y " + span(ys) + ", z " + span(zs) + " µm");
        }
        int i = xs.interval(place.x());
        int j = ys.interval(place.y());
        int k = zs.interval(place.z());
        double u = xs.fraction(i, place.x());
        double v = ys.fraction(j, place.y());
        double w = zs.fraction(k, place.z());
        TileCache.Tile tile = last != null && last.holdsInterval(i, j, k) ? last : tiles.around(values, i, j, k);
        last = tile;
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            int a = corner >> 2;
            int b = (corner >> 1) & 1;
            int c = corner & 1;
            double share = (a == 0 ? 1 - u : u) * (b == 0 ? 1 - v : v) * (c == 0 ? 1 - w : w);
            // Nodes outside the tissue hold NaN, which must not spread to points that do not depend on them.
            if (share > 0) {
                sum += share * tile.at(i + a, j + b, k + c);
            }
        }
        if (!Double.isFinite(sum)) {
            throw new InvalidInputException(
                    file + " holds " + sum + " next to the point " + point + " µm; is that point inside the tissue?");
        }
        return sum;
    }

    private static String span(GridAxis axis) {
        return String.format(
                Locale.ROOT, "%.6g to %.6g", axis.first() / METRES_PER_MICROMETRE, axis.last() / METRES_PER_MICROMETRE);
    }
}
