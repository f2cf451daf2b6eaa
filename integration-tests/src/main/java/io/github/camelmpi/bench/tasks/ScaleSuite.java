package io.github.camelmpi.bench.tasks;

import static io.github.camelmpi.bench.Bench.OURS;

import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How the task farm's cost grows with the tasks and with the ranks, and what one message costs to dispatch. */
public final class ScaleSuite implements Suite {

    private static final int MOST_RANKS = 16;
    private static final int MESSAGES = 10_000;

    @Override
    public void run(Bench bench) throws Exception {
        for (int ranks = 1; ranks <= MOST_RANKS; ranks *= 2) {
            long start = System.nanoTime();
            try (Farm farm = new Farm(ranks)) {
                bench.record(Figure.cost("launch, ranks=" + ranks, "s"), OURS, Bench.secondsSince(start));
                for (int warmUp = 0; warmUp < 3 + ranks / 2; warmUp++) {
                    farm.scatterRate(1_000_000);
                }
                for (int round = 0; round < bench.rounds(); round++) {
                    bench.record(
                            Figure.rate("scatter echo, ranks=" + ranks, "elements/s"),
                            OURS,
                            farm.scatterRate(1_000_000));
                }
                if (ranks == 2) {
                    growTasks(bench, farm);
                } else if (ranks == MOST_RANKS) {
                    measureMessages(bench, farm);
                }
            }
        }
    }

    private static void growTasks(Bench bench, Farm farm) throws Exception {
        farm.submitRate(1_000_000);
        for (int round = 0; round < bench.rounds(); round++) {
            for (int tasks : List.of(100_000, 1_000_000, 10_000_000)) {
                String count = String.format(Locale.ROOT, "%,d", tasks);
                bench.record(Figure.cost("scatter of " + count, "ns each"), OURS, 1e9 / farm.scatterRate(tasks));
                if (tasks <= 1_000_000) {
                    bench.record(Figure.cost("submit of " + count, "ns each"), OURS, 1e9 / farm.submitRate(tasks));
                }
            }
        }
    }

    /**
     * Every task of a world passes through the world's thread and through rank 0, so the slower of the two bounds the
     * rate. Here rank 0 only relays, and each task travels alone, as one that must not run twice does.
     */
    private static void measureMessages(Bench bench, Farm farm) {
        farm.world().declare("workers", IntStream.range(1, MOST_RANKS).boxed().toList());
        ProcessHandle relay = farm.ranks().get(0);
        List<Integer> naps = Collections.nCopies(MESSAGES, 5);
        for (int round = -1; round < bench.rounds(); round++) {
            double relayBefore = Bench.cpuSeconds(relay);
            double hostBefore = Bench.worldThreadSeconds();
            Object results = farm.template().requestBody("mpi:scatter:nap?communicator=workers&atMostOnce=true", naps);
            double relayMicros = 1e6 * (Bench.cpuSeconds(relay) - relayBefore) / MESSAGES;
            double hostMicros = 1e6 * (Bench.worldThreadSeconds() - hostBefore) / MESSAGES;
            Bench.check(naps.equals(results), "the naps");
            if (round >= 0) {
                bench.record(Figure.cost("CPU of rank 0 per unbatched task", "µs"), OURS, relayMicros);
                bench.record(Figure.cost("CPU of the world's thread per unbatched task", "µs"), OURS, hostMicros);
            }
        }
    }
}
