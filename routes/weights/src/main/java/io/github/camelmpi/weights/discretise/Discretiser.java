package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.DividedCell.Part;
import io.github.camelmpi.weights.input.morphology.Morphology;
import io.github.camelmpi.weights.input.morphology.Morphology.Section;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Divides one morphology. Its rows are the soma, the axon, the basal and then the apical sections, and the myelin. */
public final class Discretiser {

    private static final int MAX_COMPARTMENTS = 2_000_000;

    private final Morphology morphology;
    private final List<Section> axon;
    private final List<Section> dendrites;

    public Discretiser(Morphology morphology) {
        this.morphology = morphology;
        axon = ofType(NeuriteType.AXON).toList();
        dendrites = Stream.concat(ofType(NeuriteType.BASAL), ofType(NeuriteType.APICAL))
                .toList();
    }

    private Stream<Section> ofType(NeuriteType type) {
        return morphology.sections().stream().filter(section -> section.type() == type);
    }

    /** As a template does. */
    public DividedCell byRule(CellRule rule) {
        double stub = rule.axon().stubCompartments;
        DoubleStream.Builder counts = DoubleStream.builder()
                .add(SomaLength.compartments(morphology, rule))
                .add(stub)
                .add(stub);
        for (Section section : dendrites) {
            double length = Polyline.of(section.points()).length();
            if (length == 0 && section.points().size() <= 2) {
                throw new InvalidInputException(morphology.name() + section.place()
                        + ": this section has no length, so the simulator may drop it; remove it from the file");
            }
            counts.add(rule.compartments(length));
        }
        if (rule.axon().myelinCompartments > 0) {
            counts.add(rule.axon().myelinCompartments);
        }
        int[] compartments = counts.build().mapToInt(count -> (int) count).toArray();
        int firstDendrite = Math.max(2, axon.size()) + 1;
        return divide(
                IntStream.range(0, compartments.length)
                        .map(i -> i < 3 ? i : firstDendrite + i - 3)
                        .toArray(),
                compartments,
                2,
                true);
    }

    /**
     * As a report has it.
     *
     * @param counts the compartments of each section, by its id
     * @param cell which cell of which report that is, for messages
     */
    public DividedCell byReport(SortedMap<Integer, Integer> counts, String cell) {
        int[] ids = counts.keySet().stream().mapToInt(id -> id).toArray();
        // A simulator leaves a gap in the ids for the axon that it removes, or numbers what is left.
        boolean gapless = counts.lastKey() == ids.length - 1;
        int others = ids.length - 1 - dendrites.size();
        int axons = !gapless
                ? counts.subMap(1, Math.max(2, axon.size()) + 1).size()
                : others == 0 || others == axon.size() ? others : 2;
        boolean stubs = axons == 2;
        int myelin = others - axons;
        int firstDendrite = gapless ? axons + 1 : Math.max(axons, axon.size()) + 1;
        boolean fits = (stubs || axons == axon.size() || axons == 0)
                && (myelin == 0 || (myelin == 1 && stubs))
                && IntStream.rangeClosed(0, axons + dendrites.size())
                        .allMatch(i -> ids[i] == (i <= axons ? i : firstDendrite + i - axons - 1));
        if (!fits) {
            throw new InvalidInputException(cell + " has " + ids.length + " sections, with ids from " + ids[0] + " to "
                    + counts.lastKey() + ". That does not fit " + morphology.name() + ", which has a soma, "
                    + axon.size() + " sections of axon and " + dendrites.size()
                    + " of dendrite. The report must be of this circuit, with all sections and all compartments");
        }
        if (gapless && axons == 3) {
            throw new InvalidInputException(cell + " may show the three axon sections of " + morphology.name()
                    + ", or two stubs and myelin; give --axon, or --segments");
        }
        if (counts.values().stream().allMatch(count -> count == 1)
                && dendrites.stream()
                        .anyMatch(section -> Polyline.of(section.points()).length() >= CellRule.USUAL_STEP)) {
            throw new InvalidInputException(
                    cell + " has one compartment in each section, even in long ones. Make the report with"
                            + " \"compartments\": \"all\"; or if the model is so, give --segments");
        }
        return divide(ids, counts.values().stream().mapToInt(count -> count).toArray(), axons, stubs);
    }

    private DividedCell divide(int[] ids, int[] counts, int axons, boolean stubs) {
        if (Arrays.stream(counts).asLongStream().sum() > MAX_COMPARTMENTS) {
            throw new InvalidInputException(morphology.name() + " would have more than the limit of " + MAX_COMPARTMENTS
                    + " compartments; is it in µm?");
        }
        List<Part> parts =
                new ArrayList<>(List.of(new Part(0, NeuriteType.SOMA, Collections.nCopies(counts[0], Point.ORIGIN))));
        AxonPath path = stubs ? AxonPath.of(morphology) : null;
        if (path != null) {
            parts.add(new Part(ids[1], NeuriteType.AXON, path.firstStub(counts[1])));
            parts.add(new Part(ids[2], NeuriteType.AXON, path.secondStub(counts[2])));
        }
        for (Section section : Stream.concat(axon.stream().limit(stubs ? 0 : axons), dendrites.stream())
                .toList()) {
            Polyline line = Polyline.of(section.points());
            parts.add(new Part(ids[parts.size()], section.type(), line.steps(0, line.length(), counts[parts.size()])));
        }
        if (path != null && parts.size() < ids.length) {
            parts.add(new Part(ids[parts.size()], NeuriteType.MYELIN, path.myelin(counts[parts.size()])));
        }
        return new DividedCell(parts);
    }
}
