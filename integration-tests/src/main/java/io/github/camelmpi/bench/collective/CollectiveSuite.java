package io.github.camelmpi.bench.collective;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import io.github.camelmpi.bench.collective.TimeAllReduce.Run;
import io.github.camelmpi.bench.collective.TimeAllReduce.Timing;
import io.github.camelmpi.wire.payload.Binding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.Main;

/** All-reduce beside Open MPI from C, and how soon a failure releases the ranks that wait in a collective. */
public final class CollectiveSuite implements Suite {

    private static final int RANKS = 2;

    /** Rank 1 throws while the others wait for it. */
    public static final class Desert implements Task<Object, Integer> {
        @Override
        public Integer run(Object input, TaskContext context) {
            if (context.rank() == 1) {
                throw new IllegalStateException("deserted");
            }
            context.communicator().barrier();
            return context.rank();
        }
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path peer = bench.scratch().resolve("allreduce");
        Bench.output("mpicc", "-O3", "-march=native", "-o", peer, bench.peer("allreduce.c"));
        Main camel = new Main();
        camel.addProperty("camel.component.mpi.ranks", String.valueOf(RANKS));
        camel.addProperty("camel.component.mpi.tasks[allReduce]", TimeAllReduce.class.getName());
        camel.addProperty("camel.component.mpi.tasks[desert]", Desert.class.getName());
        camel.start();
        try (ProducerTemplate producer = camel.getCamelContext().createProducerTemplate()) {
            for (int round = 0; round < bench.rounds(); round++) {
                compare(bench, producer, peer, "8 bytes", new Run(8, 100_000));
                compare(bench, producer, peer, "8 MiB", new Run(8 << 20, 100));
                release(bench, producer);
            }
        } finally {
            camel.stop();
        }
    }

    private static void compare(Bench bench, ProducerTemplate producer, Path peer, String size, Run run)
            throws IOException, InterruptedException {
        List<?> byRank = requireNonNull(producer.requestBody("mpi:all:allReduce", run, List.class));
        Timing ours = requireNonNull(Binding.bind(byRank.get(0), Timing.class));
        String[] theirs = Bench.output(Bench.mpirun(RANKS), peer, run.bytes(), run.calls())
                .split(" ");
        Bench.check(ours.checksum() == Double.parseDouble(theirs[1]), "the all-reduce of " + size);
        Figure figure = Figure.cost("all-reduce of " + size, "µs");
        bench.record(figure, Bench.OURS, ours.microseconds());
        bench.record(figure, "Open MPI from C", Double.parseDouble(theirs[0]));
    }

    private static void release(Bench bench, ProducerTemplate producer) {
        long start = System.nanoTime();
        Exception failure = producer.send(
                        "mpi:all:desert", exchange -> exchange.getMessage().setBody(""))
                .getException();
        double seconds = Bench.secondsSince(start);
        Bench.check(String.valueOf(failure).contains("deserted"), "the first cause");
        bench.record(Figure.cost("exchange whose rank throws while others wait", "ms"), Bench.OURS, seconds * 1e3);
    }
}
