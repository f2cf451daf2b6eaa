package io.github.camelmpi.weights;

import io.github.camelmpi.component.PathOption;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.world.World;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.camel.Exchange;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** The options of an endpoint that say where the cells are. */
final class CircuitOption {

    private final Form form;
    private final PathOption file;
    private final @Nullable PathOption nodeSets;
    private final @Nullable PathOption report;
    private final CellChoice fixed;

    /** @param paths makes the option of a name and a value */
    CircuitOption(WeightsEndpoint endpoint, BiFunction<String, String, PathOption> paths) {
        form = endpoint.getCircuit() != null ? Form.CIRCUIT : endpoint.getCells() != null ? Form.CELLS : Form.SEGMENTS;
        file = paths.apply(
                form.name().toLowerCase(Locale.ROOT),
                Objects.requireNonNull(
                        ObjectUtils.firstNonNull(endpoint.getCircuit(), endpoint.getCells(), endpoint.getSegments())));
        nodeSets = endpoint.getNodeSets() == null ? null : paths.apply("nodeSets", endpoint.getNodeSets());
        report = endpoint.getCompartments() == null ? null : paths.apply("compartments", endpoint.getCompartments());
        // Checks the combination when the route starts.
        CircuitFile cells = new CircuitFile(
                form,
                "",
                new CellChoice(
                        endpoint.givenPopulation(),
                        endpoint.getNodeSet(),
                        endpoint.getNodeSets(),
                        endpoint.getAxon() == null ? null : AxonRule.named(endpoint.getAxon()),
                        endpoint.getCompartments()));
        if (endpoint.getSegmentsOut() != null) {
            Export.requireDivided(cells);
        }
        fixed = cells.choice();
    }

    CircuitFile of(Exchange exchange, World world) {
        return new CircuitFile(
                form,
                file.onRanks(exchange, world).toString(),
                new CellChoice(
                        fixed.population(),
                        fixed.nodeSet(),
                        nodeSets == null
                                ? null
                                : nodeSets.onRanks(exchange, world).toString(),
                        fixed.axon(),
                        report == null ? null : report.onRanks(exchange, world).toString()));
    }
}
