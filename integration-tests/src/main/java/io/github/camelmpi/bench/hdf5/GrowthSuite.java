package io.github.camelmpi.bench.hdf5;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Times {@code compression=gzip} beside h5py, and what {@code fileExist=Extend} costs as a file grows. Both sides
 * compress the same {@code .npy} file, with shuffle and at level 4, and sync.
 */
public final class GrowthSuite implements Suite {

    private static final int EXTENSIONS = 10_000;
    private static final int SAMPLED = 100;
    private static final long ROWS_OF_5_GB = 5_000_000_000L / CountingMatrix.WIDTH / Long.BYTES;

    record Reading(long id, double value, String sensor) {}

    @Override
    public void run(Bench bench) throws Exception {
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(2);
        world.setTasks(Map.of("matrix", CountingMatrix.class.getName()));
        try (CamelContext context = new DefaultCamelContext()) {
            context.addComponent("mpi", new MpiComponent(world));
            context.start();
            ProducerTemplate template = context.createProducerTemplate();
            compression(bench, template);
            growth(bench, template);
        }
    }

    private static void compression(Bench bench, ProducerTemplate template) throws Exception {
        Path values = bench.scratch().resolve("traces.npy");
        Path file = bench.scratch().resolve("traces.h5");
        Path peer = bench.peer("gzip_h5py.py");
        Bench.output(Bench.PYTHON, peer, "make", values, file);
        double megabytes = (double) Files.size(values) / 1e6;
        for (int round = 0; round < bench.rounds(); round++) {
            for (String side : List.of(Bench.OURS, "h5py")) {
                long start = System.nanoTime();
                double seconds;
                if (side.equals(Bench.OURS)) {
                    template.requestBody(
                            "mpi:write?compression=gzip&file=RAW(" + file + ")&tensors=RAW(" + values + ")", "");
                    seconds = Bench.secondsSince(start);
                } else {
                    seconds = Double.parseDouble(Bench.output(Bench.PYTHON, peer, "write", values, file));
                }
                Bench.output(Bench.PYTHON, peer, "check", values, file);
                bench.record(Figure.rate("Write of 400 MB with gzip", "MB/s"), side, megabytes / seconds);
                bench.record(Figure.cost("Its compressed size", "MB"), side, (double) Files.size(file) / 1e6);
                Files.delete(file);
            }
        }
    }

    private static void growth(Bench bench, ProducerTemplate template) {
        template.requestBodyAndHeader(
                "mpi:write:matrix?directory=RAW(" + bench.scratch() + ")&file=${header.name}",
                WriteInput.empty().withCommon(ROWS_OF_5_GB),
                "name",
                "large.h5");
        List<Reading> readings = LongStream.range(0, 1000)
                .mapToObj(i -> new Reading(i, (double) i / 7, "s" + i))
                .toList();
        Map<String, Object> row = Map.of("matrix", new long[1][CountingMatrix.WIDTH]);
        for (int i = 1; i <= EXTENSIONS; i++) {
            double millis = extend(bench, template, "long.h5", readings, i);
            if (i > EXTENSIONS - SAMPLED) {
                bench.record(Figure.cost("Extend by 1,000 records, for the 10,000th time", "ms"), Bench.OURS, millis);
                bench.record(
                        Figure.cost("Extend by 1,000 records, a new file", "ms"),
                        Bench.OURS,
                        extend(bench, template, "records" + i + ".h5", readings, i));
                bench.record(
                        Figure.cost("Extend by one row, a file of 10 GB", "ms"),
                        Bench.OURS,
                        extend(bench, template, "large.h5", row, i));
                bench.record(
                        Figure.cost("Extend by one row, a new file", "ms"),
                        Bench.OURS,
                        extend(bench, template, "row" + i + ".h5", row, i));
            }
        }
    }

    private static double extend(Bench bench, ProducerTemplate template, String name, Object body, int key) {
        long start = System.nanoTime();
        template.requestBodyAndHeaders(
                "mpi:write?fileExist=Extend&directory=RAW(" + bench.scratch() + ")&file=${header.name}",
                body,
                Map.of("name", name, MpiHeaders.WRITE_KEY, key));
        return 1e3 * Bench.secondsSince(start);
    }
}
