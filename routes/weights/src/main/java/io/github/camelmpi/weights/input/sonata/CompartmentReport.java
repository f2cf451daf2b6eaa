package io.github.camelmpi.weights.input.sonata;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.agrona.collections.Long2LongHashMap;

/** Which compartments a simulator has reported for the cells of one population. The reported values are not read. */
public final class CompartmentReport implements AutoCloseable {

    private static final int MAX_COMPARTMENTS = 2_000_000;

    private final Path path;
    private final Hdf5Reader file;
    private final Hdf5Dataset elements;
    private final long[] ids;
    private final long[] pointers;
    private final Long2LongHashMap places = new Long2LongHashMap(-1);

    public CompartmentReport(Path path, String population) {
        this.path = path;
        file = Hdf5Reader.open(path);
        try {
            String mapping = "/report/" + population + "/mapping/";
            ids = file.dataset(mapping + "node_ids").longs();
            pointers = file.dataset(mapping + "index_pointers").longs();
            elements = file.dataset(mapping + "element_ids");
            if (pointers.length != ids.length + 1
                    || elements.shape().length != 1
                    || pointers[0] != 0
                    || pointers[ids.length] != elements.shape()[0]) {
                throw new InvalidInputException(
                        path + ": " + mapping + "index_pointers does not divide its element_ids among its node_ids");
            }
            for (int i = 0; i < ids.length; i++) {
                long count = pointers[i + 1] - pointers[i];
                if (places.put(ids[i], i) >= 0 || count < 1 || count > MAX_COMPARTMENTS) {
                    throw new InvalidInputException(describe(ids[i]) + " is there twice, or has " + count
                            + " compartments, expected 1 to " + MAX_COMPARTMENTS);
                }
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public static List<String> populations(Path path) {
        try (Hdf5Reader file = Hdf5Reader.open(path)) {
            return file.children("/report");
        }
    }

    public long[] ids() {
        return ids.clone();
    }

    /** How many compartments a cell has, or 0 if it is not in the report. */
    public long compartments(long id) {
        int place = (int) places.get(id);
        return place < 0 ? 0 : pointers[place + 1] - pointers[place];
    }

    /** The compartments of each of a cell's sections. A report may list the axon last, but weights go by id. */
    public SortedMap<Integer, Integer> sections(long id) {
        if (compartments(id) == 0) {
            throw new InvalidInputException(
                    path + " lacks cell " + id + "; report all the cells, or choose those that it has with --node-set");
        }
        SortedMap<Integer, Integer> counts = new TreeMap<>();
        for (long section :
                elements.rows(pointers[(int) places.get(id)], compartments(id)).longs()) {
            if (section < 0 || section > MAX_COMPARTMENTS) {
                throw new InvalidInputException(describe(id) + " has the section id " + section);
            }
            counts.merge((int) section, 1, Integer::sum);
        }
        return counts;
    }

    public String describe(long id) {
        return "cell " + id + " of " + path;
    }

    @Override
    public void close() {
        file.close();
    }
}
