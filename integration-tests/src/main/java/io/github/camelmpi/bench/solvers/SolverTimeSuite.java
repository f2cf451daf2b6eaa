package io.github.camelmpi.bench.solvers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The processor time that a solver takes for a trial: beside Optuna's, and as a sweep grows long. */
public final class SolverTimeSuite implements Suite {

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        for (int seed = 0; seed < bench.rounds(); seed++) {
            for (Problem problem : ReferenceProblems.all()) {
                for (String solver : List.of("tpe", "gp")) {
                    SimulatedSweep sweep = SimulatedSweep.run(solver, problem, seed, problem.trials(), 1);
                    bench.record(time(solver, problem.name()), Bench.OURS, mean(sweep.millis(), 0, problem.trials()));
                }
            }
        }
        SimulatedSweep sweep =
                SimulatedSweep.run("auto", ReferenceProblems.all().get(3), 0, 10_000, 8);
        bench.record(time("auto", "trials 500 to 1,000"), Bench.OURS, mean(sweep.millis(), 500, 1_000));
        bench.record(time("auto", "trials 9,500 to 10,000"), Bench.OURS, mean(sweep.millis(), 9_500, 10_000));

        // One seed, since Optuna's GP takes minutes.
        String output = Bench.output("bash", bench.peer("with_optuna.sh"), bench.peer("optuna_solvers.py"), 1, 1);
        for (String line : output.lines().toList()) {
            JsonNode peer = new ObjectMapper().readTree(line);
            String solver = peer.path("solver").asText().replace("optuna-", "");
            double millis = peer.path("cpu_ms_per_trial").asDouble();
            bench.record(time(solver, peer.path("problem").asText()), "Optuna", millis);
        }
    }

    private static Figure time(String solver, String work) {
        return Figure.cost(solver + ", " + work, "ms/trial");
    }

    private static double mean(double[] millis, int from, int to) {
        return Arrays.stream(millis, from, to).average().orElseThrow();
    }
}
