package io.github.camelmpi.bench.tasks;

import static io.github.camelmpi.bench.Bench.OURS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The task farm on two ranks, against mpi4py.futures with two workers. Both sides are warm, and launch is apart. */
public final class TaskSuite implements Suite {

    private static final String PEER = "mpi4py.futures";
    static final int RANKS = 2;

    private static final Figure SUBMIT = Figure.rate("submit echo, 1,024 in flight", "tasks/s");
    private static final Figure SCATTER = Figure.rate("scatter echo, a million integers", "elements/s");
    private static final Figure EARLY = Figure.rate("the same, in a new application", "elements/s");
    private static final Figure ROUND_TRIP = Figure.cost("round trip, back to back", "µs");
    private static final Figure SUBMIT_JOBS = Figure.rate("submit echo, with two jobs and a listener", "tasks/s");
    private static final Figure TRIP_JOBS = Figure.cost("round trip, with two jobs and a listener", "µs");
    private static final Figure COLD_TRIP = Figure.cost("round trip after 1 s idle", "µs");
    private static final Figure LARGE =
            Figure.rate("echo of a 64 MiB double[], counted one way, in a new application", "MB/s");
    private static final Figure RESIDENT = Figure.cost("resident memory of a new rank", "MiB");
    private static final Figure RESIDENT_BUSY = Figure.cost("the most of it after millions of small tasks", "MiB");
    private static final Figure USE = Figure.rate("use of the cores by heavy-tailed tasks of 10 ms", "%");
    private static final Figure IDLE = Figure.cost("idle CPU of the busiest rank", "% of a core");

    @Override
    public void run(Bench bench) throws Exception {
        try (Farm farm = new Farm(RANKS);
                Farm twoJobs = new Farm(RANKS, 1)) {
            bench.record(RESIDENT, OURS, farm.residentMib("VmRSS"));
            LongAdder events = new LongAdder();
            twoJobs.world().control().addListener((task, status, nanos) -> events.increment());
            for (int warmUp = 0; warmUp < 8; warmUp++) {
                farm.submitRate(300_000);
                farm.scatterRate(1_000_000);
                twoJobs.submitRate(100_000);
                roundTripMicros(twoJobs, 10_000, 0);
                roundTripMicros(farm, 10_000, 0);
            }
            useOfCores(farm, -1);
            for (int round = 0; round < bench.rounds(); round++) {
                bench.record(USE, OURS, useOfCores(farm, round));
                bench.record(IDLE, OURS, idleShare(farm));
            }
            for (int round = 0; round < bench.rounds(); round++) {
                bench.record(SUBMIT, OURS, farm.submitRate(500_000));
                bench.record(SCATTER, OURS, farm.scatterRate(1_000_000));
                bench.record(ROUND_TRIP, OURS, roundTripMicros(farm, 5_000, 0));
                bench.record(SUBMIT_JOBS, OURS, twoJobs.submitRate(500_000));
                bench.record(TRIP_JOBS, OURS, roundTripMicros(twoJobs, 5_000, 0));
                Bench.check(events.sumThenReset() > 500_000, "the listener's count");
                bench.record(COLD_TRIP, OURS, roundTripMicros(farm, 3, 1_000));
                runNewApplication(bench);
                runPeer(bench);
            }
            bench.record(RESIDENT_BUSY, OURS, farm.residentMib("VmHWM"));
        }
    }

    private static void runNewApplication(Bench bench) throws IOException, InterruptedException {
        String[] rates = Bench.output(
                        "java",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-cp",
                        System.getProperty("java.class.path"),
                        NewApplication.class.getName())
                .split(" ");
        bench.record(EARLY, OURS, Double.parseDouble(rates[0]));
        bench.record(LARGE, OURS, Double.parseDouble(rates[1]));
    }

    private static void runPeer(Bench bench) throws Exception {
        JsonNode figures = new ObjectMapper()
                .readTree(Bench.output(
                        Bench.mpirun(RANKS + 1),
                        Bench.PYTHON,
                        "-B",
                        "-m",
                        "mpi4py.futures",
                        bench.peer("tasks_mpi4py.py")));
        bench.record(SUBMIT, PEER, figures.required("submit").asDouble());
        bench.record(SCATTER, PEER, figures.required("scatter").asDouble());
        bench.record(EARLY, PEER, figures.required("scatter").asDouble());
        bench.record(ROUND_TRIP, PEER, figures.required("round_trip").asDouble());
        bench.record(SUBMIT_JOBS, PEER, figures.required("submit").asDouble());
        bench.record(TRIP_JOBS, PEER, figures.required("round_trip").asDouble());
        bench.record(COLD_TRIP, PEER, figures.required("cold_trip").asDouble());
        bench.record(LARGE, PEER, figures.required("large").asDouble());
    }

    /** The median of that many. */
    private static double roundTripMicros(Farm farm, int trips, long idleMillis) throws InterruptedException {
        double[] micros = new double[trips];
        for (int trip = 0; trip < trips; trip++) {
            if (idleMillis > 0) {
                Thread.sleep(idleMillis);
            }
            long start = System.nanoTime();
            Object echo = farm.template().requestBody("mpi:submit:echo", trip);
            micros[trip] = 1e6 * Bench.secondsSince(start);
            Bench.check(Integer.valueOf(trip).equals(echo), "an echo");
        }
        Arrays.sort(micros);
        return micros[trips / 2];
    }

    /** A thousand log-normal times with σ = 1, so the longest is about fifteen times the mean. */
    private static double useOfCores(Farm farm, long seed) {
        Random random = new Random(seed);
        List<Integer> micros = Stream.generate(() -> (int) (10_000 * Math.exp(random.nextGaussian() - 0.5)))
                .limit(1_000)
                .toList();
        long start = System.nanoTime();
        Object results = farm.template().requestBody("mpi:scatter:burn", micros);
        double seconds = Bench.secondsSince(start);
        Bench.check(micros.equals(results), "the burnt times");
        return 100 * (micros.stream().mapToDouble(Integer::doubleValue).sum() / 1e6) / (RANKS * seconds);
    }

    private static double idleShare(Farm farm) throws InterruptedException {
        List<ProcessHandle> ranks = farm.ranks();
        double[] before = ranks.stream().mapToDouble(Bench::cpuSeconds).toArray();
        long start = System.nanoTime();
        Thread.sleep(5_000);
        double most = IntStream.range(0, ranks.size())
                .mapToDouble(rank -> Bench.cpuSeconds(ranks.get(rank)) - before[rank])
                .max()
                .orElseThrow();
        return 100 * most / Bench.secondsSince(start);
    }
}
