package io.github.camelmpi.cli.options;

import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cells of a circuit a command takes, and how it divides them. */
public final class CellOptions {

    @Option(names = "--node-set", paramLabel = "NAME", description = "With --circuit: only the cells of this node set.")
    private @Nullable String nodeSet;

    @Option(
            names = "--node-sets",
            paramLabel = "FILE",
            description = "The file of node sets, in place of the circuit's own.")
    private @Nullable Path nodeSets;

    @Option(
            names = "--axon",
            paramLabel = "RULE",
            description = "What replaces every cell's axon, whatever its template says: myelin, stub or deleted.")
    private @Nullable String axon;

    @Option(
            names = "--compartments",
            paramLabel = "REPORT",
            description = "The simulator's compartment report, which gives the number of rows of each section.")
    private @Nullable Path report;

    /** Whether any but the report is given. */
    public boolean choosesCells() {
        return nodeSet != null || nodeSets != null || axon != null;
    }

    public Optional<Path> report() {
        return Optional.ofNullable(report);
    }

    /** @param onRanks gives a path as the ranks know it */
    public CellChoice choice(@Nullable String population, UnaryOperator<Path> onRanks) {
        return new CellChoice(
                population,
                nodeSet,
                nodeSets == null ? null : onRanks.apply(nodeSets).toString(),
                axon == null ? null : AxonRule.named(axon),
                report == null ? null : onRanks.apply(report).toString());
    }

    /** The same for a picture, where a report may be given only to check the weights. */
    public CellChoice forPicture(String population, boolean segments, UnaryOperator<Path> onRanks) {
        CellOptions without = new CellOptions();
        without.nodeSet = nodeSet;
        without.nodeSets = nodeSets;
        without.axon = axon;
        return (segments || axon != null ? without : this).choice(population, onRanks);
    }
}
