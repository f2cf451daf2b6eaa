package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.format.SonataPaths;
import java.util.stream.IntStream;
import org.agrona.collections.Long2LongHashMap;

/** Which rows of a population's matrix each cell has. */
record CellRows(long[] ids, long[] offsets, Hdf5Dataset matrix) {

    static CellRows of(Hdf5Reader file, String name, String population) {
        CellRows cells = new CellRows(
                file.dataset(SonataPaths.nodeIds(population)).longs(),
                file.dataset(SonataPaths.offsets(population)).longs(),
                file.dataset(SonataPaths.scalingFactors(population)));
        if (cells.offsets.length != cells.ids.length + 1
                || cells.matrix.shape().length != 2
                || cells.places().size() != cells.ids.length) {
            throw new InvalidInputException(name + ": the ids, offsets and matrix of " + population
                    + " do not fit each other; inspect that file alone");
        }
        return cells;
    }

    long rows(int cell) {
        return offsets[cell + 1] - offsets[cell];
    }

    /** Each id's place. */
    Long2LongHashMap places() {
        Long2LongHashMap places = new Long2LongHashMap(-1);
        IntStream.range(0, ids.length).forEach(cell -> places.put(ids[cell], cell));
        return places;
    }
}
