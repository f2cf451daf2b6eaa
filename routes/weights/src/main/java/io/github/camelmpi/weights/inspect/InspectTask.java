package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the weights file whose path is its input, all of it, in bounded blocks. */
public final class InspectTask implements Task<String, Inspection> {

    public static final String NAME = "inspectWeights";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Inspection run(String path, TaskContext context) {
        List<Inspection.Summary> summaries = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        try (Hdf5Reader reader = Hdf5Reader.open(Path.of(path))) {
            WeightsFile file = new WeightsFile(reader);
            List<String> populations = file.populations();
            for (String population : populations) {
                new PopulationCheck(file, population, problems, notes)
                        .run(context)
                        .ifPresent(summaries::add);
            }
            if (populations.isEmpty()) {
                problems.add("there is no population, expected /POPULATION and /electrodes/POPULATION/scaling_factors");
            }
        }
        return new Inspection(summaries, problems.stream().distinct().toList(), notes);
    }
}
