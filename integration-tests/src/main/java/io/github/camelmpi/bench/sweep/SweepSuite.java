package io.github.camelmpi.bench.sweep;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.util.FileUtil;

/**
 * The cost per trial of a sweep with a free objective, journal and final files included, and of resuming it. Also the
 * demo's time.
 */
public final class SweepSuite implements Suite {

    /** An objective that takes no time. */
    public static final class Square implements Task<Map<String, Double>, Double> {
        @Override
        public Double run(Map<String, Double> point, TaskContext context) {
            return point.values().stream().mapToDouble(x -> x * x).sum();
        }
    }

    private static final List<Integer> SIZES = List.of(5_000, 50_000);
    private static final SearchSpace SPACE =
            SearchSpace.builder().uniform("x", -1, 1).uniform("y", -1, 1).build();

    @Override
    public void run(Bench bench) throws Exception {
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(2);
        world.setTasks(Map.of("square", Square.class.getName()));
        Path out = bench.scratch().resolve("sweep");
        try (CamelContext context = new DefaultCamelContext()) {
            context.addComponent("mpi", new MpiComponent(world));
            context.start();
            ProducerTemplate template = context.createProducerTemplate();
            sweep(template, out, SIZES.get(0));
            for (int round = 0; round < bench.rounds(); round++) {
                for (int trials : SIZES) {
                    FileUtil.removeDir(out.toFile());
                    measure(bench, "sweep of", template, out, trials);
                    measure(bench, "resume after", template, out, trials);
                }
            }
        }
        // The first run may have to make the class archive.
        for (int round = -1; round < bench.rounds(); round++) {
            FileUtil.removeDir(out.toFile());
            long start = System.nanoTime();
            Bench.output(bench.command(), "demo", "--ranks", 2, "--out", out);
            if (round >= 0) {
                bench.record(Figure.cost("the demo, whole command", "s"), Bench.OURS, Bench.secondsSince(start));
            }
        }
    }

    private static void measure(Bench bench, String what, ProducerTemplate template, Path out, int trials) {
        Duration cpuBefore = hostCpu();
        long start = System.nanoTime();
        sweep(template, out, trials);
        double seconds = Bench.secondsSince(start);
        long cpuNanos = hostCpu().minus(cpuBefore).toNanos();
        String work = String.format(Locale.ROOT, "%s %,d free trials", what, trials);
        bench.record(Figure.cost(work, "µs/trial"), Bench.OURS, seconds * 1e6 / trials);
        bench.record(Figure.cost(work + ", host CPU", "µs/trial"), Bench.OURS, cpuNanos / 1e3 / trials);
    }

    private static void sweep(ProducerTemplate template, Path out, int trials) {
        SweepConfiguration.Builder configuration = SweepConfiguration.builder(SPACE);
        configuration.solver("random").seed(1).trials(trials);
        String uri = "mpi-sweep:square?out=" + out;
        SweepResult result = template.requestBody(uri, configuration.build(), SweepResult.class);
        boolean right = result != null && result.trials().size() == trials;
        Bench.check(right, "the number of trials");
    }

    private static Duration hostCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
