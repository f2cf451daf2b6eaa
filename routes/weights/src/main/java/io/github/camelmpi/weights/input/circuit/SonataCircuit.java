package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.input.sonata.CircuitConfig;
import io.github.camelmpi.weights.input.sonata.CircuitConfig.Nodes;
import io.github.camelmpi.weights.input.sonata.HocTemplate;
import io.github.camelmpi.weights.input.sonata.NodeColumns;
import io.github.camelmpi.weights.input.sonata.NodeSets;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.hipparchus.complex.Quaternion;

/** Reads the chosen cells of a SONATA circuit. */
record SonataCircuit(Path file, CellChoice choice) {

    private static final String HOC = "hoc:";

    List<CellTable> tables() {
        CircuitConfig config = new CircuitConfig(file);
        List<Nodes> all = config.populations();
        List<String> names = all.stream().map(Nodes::name).toList();
        if (choice.population() != null && !names.contains(choice.population())) {
            throw new InvalidInputException(file + " has no biophysical population " + choice.population() + ", only "
                    + InputMessages.list(names));
        }
        String nodeSet = choice.nodeSet();
        Optional<Path> setsFile = nodeSet == null
                ? Optional.empty()
                : Optional.ofNullable(choice.nodeSets()).map(Path::of).or(config::nodeSets);
        // A population is a node set too, unless a set has its name.
        NodeSets sets = setsFile.map(NodeSets::new)
                .filter(read -> nodeSet != null && (read.has(nodeSet) || !names.contains(nodeSet)))
                .orElse(null);
        if (nodeSet != null && sets == null && !names.contains(nodeSet)) {
            throw new InvalidInputException(
                    file + " has no node_sets_file in which to find " + nodeSet + "; name one with --node-sets");
        }
        List<CellTable> tables = new ArrayList<>();
        for (Nodes nodes : all) {
            if ((choice.population() != null && !nodes.name().equals(choice.population()))
                    || (sets == null && nodeSet != null && !nodes.name().equals(nodeSet))) {
                continue;
            }
            try (NodeColumns columns = new NodeColumns(nodes)) {
                int[] ids = (sets == null || nodeSet == null
                                ? IntStream.range(0, columns.size())
                                : sets.select(nodeSet, columns).stream())
                        .toArray();
                if (ids.length > 0) {
                    tables.add(table(nodes, columns, ids, setsFile));
                }
            }
        }
        if (sets != null) {
            sets.requireKnownAttributes();
        }
        if (tables.isEmpty()) {
            throw new InvalidInputException(
                    file + " has no biophysical cell" + (nodeSet == null ? "" : " in the node set " + nodeSet));
        }
        return tables;
    }

    private CellTable table(Nodes nodes, NodeColumns columns, int[] ids, Optional<Path> nodeSets) {
        Set<Path> sources = new LinkedHashSet<>(List.of(nodes.file()));
        nodeSets.ifPresent(sources::add);
        Map<String, Integer> names = new LinkedHashMap<>();
        int[] morphologyOf = new int[ids.length];
        forEachChosen(
                columns,
                "morphology",
                ids,
                (name, cell) -> morphologyOf[cell] = names.computeIfAbsent(name, first -> names.size()));
        AxonRule axon = choice.axon();
        List<CellRule> rules = choice.report() != null
                ? List.of()
                : axon != null
                        ? Collections.nCopies(ids.length, new CellRule(axon, CellRule.USUAL_STEP))
                        : rules(nodes, columns, ids, sources);
        return new CellTable(
                nodes.name(),
                Arrays.stream(ids).asLongStream().toArray(),
                names.keySet().stream().map(nodes::morphology).toList(),
                morphologyOf,
                rules,
                placements(columns, ids),
                sources,
                Optional.ofNullable(choice.report()).map(Path::of),
                List.of());
    }

    private static void forEachChosen(
            NodeColumns columns, String attribute, int[] ids, ObjIntConsumer<String> visitor) {
        columns.forEachText(attribute, (text, id) -> {
            int cell = Arrays.binarySearch(ids, id);
            if (cell >= 0 && (text.isEmpty() || text.indexOf(0) >= 0)) {
                throw columns.error("node " + id + " has no " + attribute);
            } else if (cell >= 0) {
                visitor.accept(text, cell);
            }
        });
    }

    private List<CellRule> rules(Nodes nodes, NodeColumns columns, int[] ids, Set<Path> sources) {
        String advice = ". " + CellRule.WAY_OUT + "; or if you know the rule, --axon myelin, stub or deleted";
        if (nodes.templates().isEmpty() || !columns.has("model_template")) {
            throw columns.error("it has no "
                    + (nodes.templates().isEmpty() ? "biophysical_neuron_models_dir" : "model_template") + advice);
        }
        Map<String, CellRule> known = new HashMap<>();
        List<CellRule> rules = new ArrayList<>();
        forEachChosen(
                columns,
                "model_template",
                ids,
                (template, cell) -> rules.add(known.computeIfAbsent(template, unread -> {
                    if (!template.startsWith(HOC)) {
                        throw columns.error("the model_template of node " + ids[cell] + " is "
                                + InputMessages.quote(template) + ", expected hoc:NAME" + advice);
                    }
                    Path hoc = nodes.templates().orElseThrow().resolve(template.substring(HOC.length()) + ".hoc");
                    sources.add(hoc);
                    return HocTemplate.read(hoc);
                })));
        return rules;
    }

    private static double[] placements(NodeColumns columns, int[] ids) {
        List<String> quaternion = List.of("orientation_w", "orientation_x", "orientation_y", "orientation_z");
        boolean hasQuaternion = quaternion.stream().anyMatch(columns::has);
        if (!hasQuaternion && columns.has("orientation")) {
            throw columns.error("it has orientation as one dataset, expected orientation_w, _x, _y and _z");
        }
        List<String> attributes = new ArrayList<>(List.of("x", "y", "z"));
        attributes.addAll(
                hasQuaternion
                        ? quaternion
                        : List.of("rotation_angle_xaxis", "rotation_angle_yaxis", "rotation_angle_zaxis"));
        double[] placements = new double[ids.length * RigidTransform.NUMBERS];
        for (int place = 0; place < attributes.size(); place++) {
            String attribute = attributes.get(place);
            double[] values = attribute.startsWith("rotation") && !columns.has(attribute)
                    ? new double[columns.size()]
                    : columns.numbers(attribute);
            for (int cell = 0; cell < ids.length; cell++) {
                if (!(Math.abs(values[ids[cell]]) <= Point.MAX_COORDINATE)) {
                    throw columns.error(attribute + " of node " + ids[cell] + " is " + values[ids[cell]]
                            + ", expected a number within ±1e12");
                }
                placements[cell * RigidTransform.NUMBERS + place] = values[ids[cell]];
            }
        }
        for (int cell = 0; cell < ids.length; cell++) {
            int id = ids[cell];
            if (hasQuaternion) {
                RigidTransform.normalise(
                        placements,
                        cell * RigidTransform.NUMBERS,
                        problem -> columns.error("node " + id + ": " + problem));
            } else {
                anglesToQuaternion(placements, cell * RigidTransform.NUMBERS + 3);
            }
        }
        return placements;
    }

    /** The angles are in radians, about the fixed x, then y, then z. */
    private static void anglesToQuaternion(double[] numbers, int at) {
        Quaternion turn = Quaternion.IDENTITY;
        for (int axis = 0; axis < 3; axis++) {
            double[] vector = new double[3];
            vector[axis] = Math.sin(numbers[at + axis] / 2);
            turn = new Quaternion(Math.cos(numbers[at + axis] / 2), vector).multiply(turn);
        }
        numbers[at] = turn.getScalarPart();
        System.arraycopy(turn.getVectorPart(), 0, numbers, at + 1, 3);
    }
}
