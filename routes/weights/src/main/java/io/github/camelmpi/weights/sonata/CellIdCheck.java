package io.github.camelmpi.weights.sonata;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds a cell that two ranks both hold, without gathering all ids on one. */
final class CellIdCheck {

    private CellIdCheck() {}

    /** Collective. Each id goes to the rank that its remainder names, so copies meet there. */
    static void requireDistinct(long[] ids, Communicator ranks) {
        int[] counts = new int[ranks.size()];
        for (long id : ids) {
            if (id < 0) {
                throw new InvalidInputException("a cell's id is " + id + ", expected 0 or more");
            }
            counts[Math.floorMod(id, counts.length)]++;
        }
        List<long[]> shares = new ArrayList<>();
        for (int count : counts) {
            shares.add(new long[count]);
        }
        for (long id : ids) {
            int rank = Math.floorMod(id, counts.length);
            shares.get(rank)[--counts[rank]] = id;
        }
        long[] met = ranks.allToAll(shares, long[].class).stream()
                .flatMapToLong(Arrays::stream)
                .toArray();
        Arrays.sort(met);
        for (int i = 1; i < met.length; i++) {
            if (met[i] == met[i - 1]) {
                throw new InvalidInputException("cell " + met[i] + " is declared twice, on one rank or on two");
            }
        }
    }
}
