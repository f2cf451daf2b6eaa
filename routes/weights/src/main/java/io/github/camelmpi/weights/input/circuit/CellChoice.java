package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.AxonRule;
import org.jspecify.annotations.Nullable;

/**
 * Which cells of a circuit to take, and how to divide them. It travels to the ranks, so its paths are text. What the user
 * has not given is null.
 *
 * @param nodeSets the file of node sets, in place of the circuit's own
 * @param axon the rule for all cells, in place of their templates
 * @param report the compartment report that gives the counts, in place of any rule
 */
public record CellChoice(
        @Nullable String population,
        @Nullable String nodeSet,
        @Nullable String nodeSets,
        @Nullable AxonRule axon,
        @Nullable String report) {

    public static final CellChoice DEFAULT = new CellChoice(null, null, null, null, null);

    /** The name of the population of a CSV file, unless one is given. */
    public static final String UNNAMED = "default";

    public CellChoice {
        if (axon != null && report != null) {
            throw new InvalidInputException(
                    "axon contradicts compartments: a report gives every count, those of the axon too");
        }
        if (nodeSets != null && nodeSet == null) {
            throw new InvalidInputException("a file of node sets is given, but no node set");
        }
    }
}
