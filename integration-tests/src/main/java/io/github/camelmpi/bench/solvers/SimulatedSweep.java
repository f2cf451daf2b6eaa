package io.github.camelmpi.bench.solvers;

import io.github.camelmpi.sweep.search.Search;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Point;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

/**
 * One sweep on simulated ranks, whose trials take random times and so end out of order.
 *
 * @param regret that of the trial with the lowest loss, without its noise
 * @param millis the processor time that the solver took for each trial
 */
record SimulatedSweep(double regret, int failures, double[] millis) {

    private record Running(Point point, double end) {}

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static SimulatedSweep run(String solver, Problem problem, long seed, int trials, int ranks) {
        Search search = new Search(Solvers.named(solver), problem.space(), seed, trials);
        Random chance = new Random(seed);
        PriorityQueue<Running> running = new PriorityQueue<>(Comparator.comparingDouble(Running::end));
        double[] millis = new double[trials];
        double now = 0;
        double bestLoss = Double.POSITIVE_INFINITY;
        double bestRegret = Double.POSITIVE_INFINITY;
        int failures = 0;
        for (int started = 0, finished = 0; finished < trials; finished++) {
            for (; started < trials && running.size() < ranks; started++) {
                long before = THREADS.getCurrentThreadCpuTime();
                Point point = search.ask().orElseThrow();
                millis[started] += (THREADS.getCurrentThreadCpuTime() - before) / 1e6;
                running.add(new Running(point, now + 0.5 + chance.nextDouble()));
            }
            Running trial = running.remove();
            now = trial.end();
            double regret = problem.regret().applyAsDouble(trial.point());
            double loss = regret + problem.noise() * chance.nextGaussian();
            long before = THREADS.getCurrentThreadCpuTime();
            search.tell(trial.point(), loss);
            millis[finished] += (THREADS.getCurrentThreadCpuTime() - before) / 1e6;
            failures += Double.isNaN(loss) ? 1 : 0;
            if (loss < bestLoss) {
                bestLoss = loss;
                bestRegret = regret;
            }
        }
        return new SimulatedSweep(bestRegret, failures, millis);
    }
}
