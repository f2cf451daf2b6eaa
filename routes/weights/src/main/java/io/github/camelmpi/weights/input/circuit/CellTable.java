package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.discretise.Discretiser;
import io.github.camelmpi.weights.discretise.DividedCell;
import io.github.camelmpi.weights.input.morphology.MorphologyFile;
import io.github.camelmpi.weights.input.sonata.CompartmentReport;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The chosen cells of one population, before any morphology is read.
 *
 * @param morphologyOf each cell's place among the morphologies
 * @param rules each cell's rule, unless a report gives the counts
 * @param placements each cell's position and unit quaternion
 * @param sources the other files that it was read from
 * @param notices what they hold that was not read
 */
public record CellTable(
        String population,
        long[] ids,
        List<MorphologyFile> morphologies,
        int[] morphologyOf,
        List<CellRule> rules,
        double[] placements,
        Set<Path> sources,
        Optional<Path> report,
        List<String> notices) {

    public UnaryOperator<Point> placement(int cell) {
        return RigidTransform.of(placements, cell * RigidTransform.NUMBERS);
    }

    /**
     * Divides some of the cells, by their places here. Each of their morphologies is read once, and one at a time.
     *
     * @param visitor hears of the cells that have one morphology and the same compartments
     */
    public void divide(IntPredicate chosen, BiConsumer<DividedCell, List<Integer>> visitor) {
        Map<Integer, List<Integer>> byMorphology = IntStream.range(0, ids.length)
                .filter(chosen)
                .boxed()
                .collect(Collectors.groupingBy(cell -> morphologyOf[cell], TreeMap::new, Collectors.toList()));
        try (CompartmentReport counts =
                report.map(file -> new CompartmentReport(file, population)).orElse(null)) {
            for (Map.Entry<Integer, List<Integer>> alike : byMorphology.entrySet()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("the export was interrupted");
                }
                Discretiser morphology =
                        new Discretiser(morphologies.get(alike.getKey()).read());
                Function<Integer, Object> division = counts == null ? rules::get : cell -> counts.sections(ids[cell]);
                for (List<Integer> cells : alike.getValue().stream()
                        .collect(Collectors.groupingBy(division, LinkedHashMap::new, Collectors.toList()))
                        .values()) {
                    long id = ids[cells.get(0)];
                    visitor.accept(
                            counts == null
                                    ? morphology.byRule(rules.get(cells.get(0)))
                                    : morphology.byReport(counts.sections(id), counts.describe(id)),
                            cells);
                }
            }
        }
    }
}
