package io.github.camelmpi.bench.solvers;

import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.util.List;

/** Each solver's regret on every problem. A sample is a seed, and there are three to a round. */
public final class SolverQualitySuite implements Suite {

    private static final int IN_FLIGHT = 8;

    @Override
    public void run(Bench bench) {
        for (int seed = 0; seed < 3 * bench.rounds(); seed++) {
            for (Problem problem : ReferenceProblems.all()) {
                compare(bench, problem, seed);
                SimulatedSweep parallel = SimulatedSweep.run("auto", problem, seed, 2 * problem.trials(), IN_FLIGHT);
                bench.record(regret(problem), "auto, 8 in flight, twice the trials", parallel.regret());
            }
            for (Problem problem : VariedProblems.all()) {
                compare(bench, problem, seed);
            }
        }
    }

    private static void compare(Bench bench, Problem problem, int seed) {
        for (String solver : List.of("auto", "tpe", "cmaes", "pso", "random")) {
            SimulatedSweep sweep = SimulatedSweep.run(solver, problem, seed, problem.trials(), 1);
            String side = solver.equals("auto") ? Bench.OURS : solver;
            bench.record(regret(problem), side, sweep.regret());
            if (sweep.failures() > 0) {
                bench.record(Figure.cost(problem.name() + ", failures", "trials"), side, sweep.failures());
            }
        }
    }

    private static Figure regret(Problem problem) {
        return Figure.cost(problem.name() + ", " + problem.trials() + " trials", "regret");
    }
}
