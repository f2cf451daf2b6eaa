package io.github.camelmpi.weights.inspect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a weights file holds, and what is wrong with it.
 *
 * @param problems what would make a simulator fail or compute wrong signals
 * @param notes what is unusual but readable
 */
public record Inspection(List<Summary> populations, List<String> problems, List<String> notes) {

    /**
     * One population whose matrix can be read.
     *
     * @param electrodes how many columns it has, without the column of ones
     * @param types how many electrodes it has of each type, such as "384 LineSource"
     * @param least the least finite weight
     * @param most the greatest
     */
    public record Summary(
            String name,
            long cells,
            long rows,
            int electrodes,
            boolean onesColumn,
            boolean neuriteTypes,
            List<String> types,
            @Nullable String unit,
            @Nullable Double sigma,
            double least,
            double most) {}
}
