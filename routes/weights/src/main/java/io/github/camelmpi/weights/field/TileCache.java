package io.github.camelmpi.weights.field;

import io.github.camelmpi.api.Hdf5Dataset;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The parts of fields that were used last, 64 MiB in all. A field can take gigabytes for each electrode, while a cell
 * touches a few of its tiles.
 */
public final class TileCache {

    /** Intervals along a tile's side. It holds one node more, so that no interval lies between two tiles. */
    private static final int SIDE = 16;

    private static final int CAPACITY = (64 << 20) / (Double.BYTES * (SIDE + 1) * (SIDE + 1) * (SIDE + 1));

    private record Key(Hdf5Dataset dataset, int i, int j, int k) {}

    /** The nodes of a box, which starts at node (i, j, k). */
    record Tile(int i, int j, int k, int sizeY, int sizeZ, double[] values) {

        boolean holdsInterval(int x, int y, int z) {
            return x - x % SIDE == i && y - y % SIDE == j && z - z % SIDE == k;
        }

        double at(int x, int y, int z) {
            return values[((x - i) * sizeY + (y - j)) * sizeZ + (z - k)];
        }
    }

    private final Map<Key, Tile> recent = new LinkedHashMap<>(16, 0.75f, true);

    /** The tile around the interval that starts at a node. */
    Tile around(Hdf5Dataset dataset, int x, int y, int z) {
        Tile tile = recent.computeIfAbsent(new Key(dataset, x - x % SIDE, y - y % SIDE, z - z % SIDE), TileCache::read);
        if (recent.size() > CAPACITY) {
            recent.remove(recent.keySet().iterator().next());
        }
        return tile;
    }

    private static Tile read(Key key) {
        long[] shape = key.dataset().shape();
        long[] start = {key.i(), key.j(), key.k(), 0};
        long[] count = {0, 0, 0, 1};
        for (int axis = 0; axis < 3; axis++) {
            count[axis] = Math.min(SIDE + 1, shape[axis] - start[axis]);
        }
        double[] values = key.dataset().slab(start, count).doubles();
        return new Tile(key.i(), key.j(), key.k(), (int) count[1], (int) count[2], values);
    }
}
