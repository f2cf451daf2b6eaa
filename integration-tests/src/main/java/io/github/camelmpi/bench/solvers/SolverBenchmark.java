package io.github.camelmpi.bench.solvers;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Prints the solvers' regrets and their time per trial, one JSON object per line.
 *
 * <p>Arguments: the parts to run, of {@code reference}, {@code varied}, {@code parallel}, {@code long} and
 * {@code optuna}; without any, all but the last. System properties: {@code seeds} (15), {@code solvers}, and for
 * {@code optuna} the interpreter {@code python} and the script {@code peer}.
 */
public final class SolverBenchmark {

    private static final int SEEDS = Integer.getInteger("seeds", 15);
    private static final String[] SOLVERS =
            System.getProperty("solvers", "random,pso,cmaes,tpe,gp,auto").split(",");
    private static final int IN_FLIGHT = 8;
    private static final int LONG_SWEEP = 10_000;

    private SolverBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        for (String part :
                arguments.length > 0 ? List.of(arguments) : List.of("reference", "varied", "parallel", "long")) {
            switch (part) {
                case "reference" -> compare(ReferenceProblems.all());
                case "varied" -> compare(VariedProblems.all());
                case "parallel" ->
                    ReferenceProblems.all()
                            .forEach(problem -> measure("auto", problem, 2 * problem.trials(), IN_FLIGHT));
                case "long" -> measureLongSweep();
                case "optuna" -> runPeer();
                default ->
                    throw new IllegalArgumentException(
                            "unknown part " + part + "; expected reference, varied, parallel, long or optuna");
            }
        }
    }

    private static void compare(List<Problem> problems) {
        for (String solver : SOLVERS) {
            problems.forEach(problem -> measure(solver, problem, problem.trials(), 1));
        }
    }

    private static void measure(String solver, Problem problem, int trials, int ranks) {
        List<SimulatedSweep> sweeps = LongStream.range(0, SEEDS)
                .mapToObj(seed -> SimulatedSweep.run(solver, problem, seed, trials, ranks))
                .toList();
        double[] regrets =
                sweeps.stream().mapToDouble(SimulatedSweep::regret).sorted().toArray();
        System.out.printf(
                Locale.ROOT,
                "{\"solver\":\"%s\",\"problem\":\"%s\",\"trials\":%d,\"in_flight\":%d,\"seeds\":%d,\"median_regret\":%.3g,"
                        + "\"upper_quartile\":%.3g,\"most_failures\":%d,\"cpu_ms_per_trial\":%.3g}%n",
                solver,
                problem.name(),
                trials,
                ranks,
                SEEDS,
                quantile(regrets, 0.5),
                quantile(regrets, 0.75),
                sweeps.stream().mapToInt(SimulatedSweep::failures).max().orElseThrow(),
                sweeps.stream()
                        .flatMapToDouble(sweep -> Arrays.stream(sweep.millis()))
                        .average()
                        .orElseThrow());
    }

    private static void measureLongSweep() {
        Problem problem = ReferenceProblems.all().get(3);
        SimulatedSweep sweep = SimulatedSweep.run("auto", problem, 0, LONG_SWEEP, IN_FLIGHT);
        System.out.printf(
                Locale.ROOT,
                "{\"solver\":\"auto\",\"problem\":\"%s\",\"trials\":%d,\"in_flight\":%d,\"regret\":%.3g,"
                        + "\"cpu_ms_per_trial\":%.3g,\"cpu_ms_per_trial_last_1000\":%.3g}%n",
                problem.name(),
                LONG_SWEEP,
                IN_FLIGHT,
                sweep.regret(),
                Arrays.stream(sweep.millis()).average().orElseThrow(),
                Arrays.stream(sweep.millis()).skip(LONG_SWEEP - 1000).average().orElseThrow());
    }

    private static void runPeer() throws IOException, InterruptedException {
        int status = new ProcessBuilder(
                        System.getProperty("python", "python3"),
                        System.getProperty("peer", "integration-tests/peers/optuna_solvers.py"))
                .redirectOutput(Redirect.INHERIT)
                .redirectError(Redirect.INHERIT)
                .start()
                .waitFor();
        if (status != 0) {
            throw new IOException(
                    "the Optuna peer exited with " + status + "; -Dpython must have optuna, scipy and torch");
        }
    }

    private static double quantile(double[] sorted, double share) {
        double place = share * (sorted.length - 1);
        return (sorted[(int) Math.floor(place)] + sorted[(int) Math.ceil(place)]) / 2;
    }
}
