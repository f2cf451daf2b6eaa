package io.github.camelmpi.bench.simulation;

import static io.github.camelmpi.bench.Bench.OURS;

import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.SimulatedWorlds;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** What the host spends on each task and each rank as a world grows, and how short its tasks may be. */
public final class SimulationSuite implements Suite {

    /**
     * A kind of task.
     *
     * @param perMachine how many run at once on a machine
     * @param rate in every size of world they are so long that this many end each second
     */
    private record Work(String label, TaskSpec task, int perMachine, int rate) {}

    private static final TaskSpec WAIT = TaskSpec.of("wait");
    private static final Work PLAIN = new Work("", WAIT, SimulatedCluster.MACHINE_RANKS, 50_000);
    private static final Work ON_DEVICES = new Work(
            ", tasks of 4 cores and a device",
            WAIT.withCpusPerTask(4).withGpusPerTask(1),
            SimulatedCluster.DEVICES.size(),
            5_000);

    private static final int MEASURED_SECONDS = 4;

    /** What a steady stretch of one scatter came to. */
    private record Steady(double worldMicros, double hostMicros, double busyPercent, long heapBytes) {}

    @Override
    public void run(Bench bench) throws Exception {
        measureCosts(bench, PLAIN);
        measureShortTasks(bench);
        measureCosts(bench, ON_DEVICES);
    }

    private static void measureCosts(Bench bench, Work work) throws IOException {
        measureCosts(bench, work, 10, 1_000);
        measureCosts(bench, work, 1, 10_000);
        measureCosts(bench, work, 100, 10_000);
        measureCosts(bench, work, 1_000, 100_000);
    }

    private static void measureShortTasks(Bench bench) throws IOException {
        SimulatedCluster cluster = new SimulatedCluster(10_000);
        try (World world = start(cluster, 100)) {
            for (int millis : List.of(50, 20, 15, 10)) {
                for (int round = 0; round < bench.rounds(); round++) {
                    bench.record(
                            Figure.rate("simulated use of 10,000 ranks by tasks of " + millis + " ms", "%"),
                            OURS,
                            scatter(world, cluster, PLAIN, 1_000 * millis, false)
                                    .busyPercent());
                }
            }
        }
    }

    private static void measureCosts(Bench bench, Work work, int jobs, int ranks) throws IOException {
        String size = String.format(Locale.ROOT, "%,d simulated ranks in %,d jobs%s: ", ranks, jobs, work.label());
        int micros = (int) (1e6 * atOnce(work, ranks) / work.rate());
        long heapBefore = heapInUse();
        SimulatedCluster cluster = new SimulatedCluster(ranks);
        try (World world = start(cluster, jobs)) {
            long heap = scatter(world, cluster, work, micros, true).heapBytes() - heapBefore;
            bench.record(
                    Figure.cost(size + "heap at work, with the simulation's own", "MiB"),
                    OURS,
                    (double) heap / (1 << 20));
            for (int round = 0; round < bench.rounds(); round++) {
                Steady steady = scatter(world, cluster, work, micros, false);
                bench.record(
                        Figure.cost(size + "CPU of the world's thread", "µs per task"), OURS, steady.worldMicros());
                bench.record(Figure.cost(size + "CPU of the whole host", "µs per task"), OURS, steady.hostMicros());
                bench.record(Figure.rate(size + "use of what they need", "%"), OURS, steady.busyPercent());
            }
        }
    }

    private static int atOnce(Work work, int ranks) {
        return ranks / SimulatedCluster.MACHINE_RANKS * work.perMachine();
    }

    /** A world of that many jobs. Beyond 32,768 ranks it has a {@code maxInFlight} of two tasks for each. */
    public static World start(SimulatedCluster cluster, int jobs) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanksPerJob(cluster.size() / jobs);
        configuration.setDevices(String.join(",", SimulatedCluster.DEVICES));
        configuration.setMaxInFlight(Math.max(configuration.getMaxInFlight(), 2 * cluster.size()));
        World world = SimulatedWorlds.create(configuration, cluster);
        world.start();
        return world;
    }

    /** Times are spread evenly from half to one and a half of their mean, or the ranks would all answer at once. */
    private static Steady scatter(World world, SimulatedCluster cluster, Work work, int micros, boolean weighHeap) {
        Random random = new Random(micros);
        AtomicBoolean feeding = new AtomicBoolean(true);
        Iterator<Integer> inputs = Stream.generate(() -> micros / 2 + random.nextInt(micros))
                .takeWhile(next -> feeding.get())
                .iterator();
        try (Scatter scatter = world.scatter(work.task(), inputs, Scatter.Order.COMPLETION)) {
            read(scatter, 1 + 2 * micros / 1e6);
            long start = System.nanoTime();
            long busy = cluster.busyNanos();
            double worldSeconds = Bench.worldThreadSeconds();
            double hostSeconds = hostSeconds(cluster);
            long tasks = read(scatter, MEASURED_SECONDS);
            Steady steady = new Steady(
                    1e6 * (Bench.worldThreadSeconds() - worldSeconds) / (double) tasks,
                    1e6 * (hostSeconds(cluster) - hostSeconds) / (double) tasks,
                    100
                            * (double) (cluster.busyNanos() - busy)
                            / 1e9
                            / Bench.secondsSince(start)
                            / atOnce(work, cluster.size()),
                    weighHeap ? heapInUse() : 0);
            feeding.set(false);
            // Simulated ranks cannot cancel what they have prefetched. Other work prefetches nothing, and is slow to
            // finish.
            if (work.equals(PLAIN)) {
                read(scatter, Double.POSITIVE_INFINITY);
            }
            return steady;
        }
    }

    /** Reads for so long or to the end, and returns how many outcomes came. */
    private static long read(Scatter scatter, double seconds) {
        long start = System.nanoTime();
        long count = 0;
        while (Bench.secondsSince(start) < seconds && scatter.hasNext()) {
            Outcome outcome = scatter.next();
            Bench.check(
                    outcome.get() instanceof Integer micros && 1_000L * micros == outcome.durationNanos(),
                    "a simulated result");
            count++;
        }
        return count;
    }

    private static double hostSeconds(SimulatedCluster cluster) {
        return Bench.cpuSeconds(ProcessHandle.current()) - (double) cluster.ownNanos() / 1e9;
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
