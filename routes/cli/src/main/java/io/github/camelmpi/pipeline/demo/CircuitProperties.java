package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.weights.WeightsEndpoint;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.model.RouteDefinition;

/** Gives an endpoint a circuit's paths as exchange properties, so that no character of theirs means anything to a URI or to Simple. */
public final class CircuitProperties {

    private CircuitProperties() {}

    public static RouteDefinition set(RouteDefinition route, CircuitFile cells) {
        return route.setProperty("circuit", cells::path)
                .setProperty("nodeSets", cells.choice()::nodeSets)
                .setProperty("report", cells.choice()::report);
    }

    public static void configure(WeightsEndpoint endpoint, CircuitFile cells) {
        Consumer<String> option = switch (cells.form()) {
            case CIRCUIT -> endpoint::setCircuit;
            case CELLS -> endpoint::setCells;
            case SEGMENTS -> endpoint::setSegments;
        };
        option.accept("${exchangeProperty.circuit}");
        CellChoice choice = cells.choice();
        Optional.ofNullable(choice.population()).ifPresent(endpoint::setPopulation);
        endpoint.setNodeSet(choice.nodeSet());
        endpoint.setNodeSets(choice.nodeSets() == null ? null : "${exchangeProperty.nodeSets}");
        endpoint.setAxon(choice.axon() == null ? null : choice.axon().name());
        endpoint.setCompartments(choice.report() == null ? null : "${exchangeProperty.report}");
    }
}
