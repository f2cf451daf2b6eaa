package io.github.camelmpi.bench.solvers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.IOException;

/** The regrets of the command {@code sweep} and of Optuna with pruning, two objectives, constraints and conditions. A sample is a seed. */
public final class OptunaQualitySuite implements Suite {

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        String output = Bench.output(
                "bash",
                bench.peer("with_optuna.sh"),
                bench.peer("optuna_quality.py"),
                bench.command(),
                3 * bench.rounds());
        for (String line : output.lines().toList()) {
            JsonNode run = new ObjectMapper().readTree(line);
            Figure figure = Figure.cost(
                    run.path("kind").asText() + ": " + run.path("problem").asText(), "regret");
            bench.record(figure, run.path("side").asText(), run.path("regret").asDouble());
        }
    }
}
