package io.github.camelmpi.bench.weights;

import static io.github.camelmpi.bench.Bench.OURS;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.Main;

/** The line-source kernel and the whole {@code weights} command, against blocked NumPy on the same files. */
public final class WeightsSuite implements Suite {

    private static final String PEER = "NumPy";
    private static final String SCRIPT = "weights_numpy.py";
    private static final int RANKS = 2;
    private static final Figure KERNEL =
            Figure.rate("line-source kernel, 384 electrodes", "million weights/s per core");

    @Override
    public void run(Bench bench) throws Exception {
        Workload small = workload(bench, 100_000);
        kernel(bench, small, 100_000);
        export(bench, small, 100_000);
        export(bench, workload(bench, 1_000_000), 1_000_000);
    }

    private static Workload workload(Bench bench, int rows) throws Exception {
        return Workload.write(Files.createTempDirectory(bench.scratch(), "weights"), rows / Workload.ROWS_PER_CELL);
    }

    private static void kernel(Bench bench, Workload workload, int rows) throws Exception {
        double millions = rows * Workload.ELECTRODES / 1e6;
        Path answer = bench.scratch().resolve("matrix.bin");
        TimeKernel.Run run = new TimeKernel.Run(
                workload.segments().toString(), workload.electrodes().toString(), answer.toString());
        Main camel = new Main();
        camel.addProperty("camel.component.mpi.ranks", "1");
        camel.addProperty("camel.component.mpi.tasks[kernel]", TimeKernel.class.getName());
        camel.start();
        try (ProducerTemplate producer = camel.getCamelContext().createProducerTemplate()) {
            for (int round = 0; round < bench.rounds(); round++) {
                double ours = requireNonNull(producer.requestBody("mpi:submit:kernel", run, Double.class));
                bench.record(KERNEL, OURS, millions / ours);
                String peer = Bench.output(
                        Bench.PYTHON, bench.peer(SCRIPT), "kernel", run.segments(), run.electrodes(), answer);
                JsonNode seconds = new ObjectMapper().readTree(peer).required("seconds");
                bench.record(KERNEL, PEER, millions / seconds.asDouble());
                Files.delete(answer);
            }
        } finally {
            camel.stop();
        }
    }

    private static void export(Bench bench, Workload workload, int rows) throws Exception {
        Path ours = bench.scratch().resolve("camel-mpi.h5");
        Path theirs = bench.scratch().resolve("numpy.h5");
        List<String> command = words(
                List.of(bench.command(), "weights", "--no-sync", "--ranks", RANKS, "--out", ours),
                List.of("--segments", workload.segments(), "--electrodes", workload.electrodes()));
        List<String> peer = words(
                Bench.mpirun(RANKS),
                List.of(
                        Bench.PYTHON,
                        bench.peer(SCRIPT),
                        "export",
                        workload.segments(),
                        workload.electrodes(),
                        theirs));
        MeasuredRun.of(command);
        MeasuredRun.of(peer);
        Bench.output(Bench.PYTHON, bench.peer(SCRIPT), "compare", ours, theirs);
        Files.delete(ours);
        Files.delete(theirs);
        String work = String.format(Locale.ROOT, "weights --no-sync, %,d rows by 384", rows);
        for (int round = 0; round < bench.rounds(); round++) {
            measure(bench, work, OURS, command, ours);
            measure(bench, work, PEER, peer, theirs);
        }
    }

    /** One file at a time, or the system would flush the last run's pages during the next. */
    private static void measure(Bench bench, String work, String side, List<String> command, Path output)
            throws Exception {
        MeasuredRun run = MeasuredRun.of(command);
        Files.delete(output);
        bench.record(Figure.cost(work + ", whole command", "s"), side, run.seconds());
        bench.record(Figure.cost(work + ", resident per rank", "MiB"), side, (double) run.rankMib());
        if (side.equals(OURS)) {
            bench.record(Figure.cost(work + ", resident in the host", "MiB"), side, (double) run.hostMib());
        }
    }

    private static List<String> words(List<?> first, List<?> second) {
        return Stream.of(first, second)
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList();
    }
}
