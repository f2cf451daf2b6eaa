package io.github.camelmpi.weights.sonata;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.format.ValueChecks;
import io.github.camelmpi.weights.model.Electrode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about one population, apart from its cells.
 *
 * @param name as the circuit calls it
 * @param electrodes one for each column, in order
 * @param sigma the conductivity to record, in S/m, if one applies
 * @param onesColumn whether a column of ones follows the electrodes'
 * @param neuriteTypes whether each row comes with its neurite type
 */
public record Population(
        String name, List<Electrode> electrodes, @Nullable Double sigma, boolean onesColumn, boolean neuriteTypes) {

    public Population {
        ValueChecks.requirePopulationName(name);
        ValueChecks.requirePositive("sigma", sigma, "S/m");
        electrodes = List.copyOf(electrodes);
        if (electrodes.isEmpty()) {
            throw new InvalidInputException("population " + name + " has no electrodes");
        }
        Set<String> names = new HashSet<>(Set.of(name));
        for (Electrode electrode : electrodes) {
            if (!names.add(electrode.name())) {
                throw new InvalidInputException("electrode " + electrode.name() + " has the name of "
                        + (electrode.name().equals(name) ? "the population" : "another electrode"));
            }
        }
    }

    /** With the column of ones, and without a conductivity or neurite types. */
    public static Population of(String name, List<Electrode> electrodes) {
        return new Population(name, electrodes, null, true, false);
    }

    /** The width of its matrix. */
    public int columns() {
        return electrodes.size() + (onesColumn ? 1 : 0);
    }
}
