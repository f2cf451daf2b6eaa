package io.github.camelmpi.bench.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Writes one matrix with {@code mpi:write}, with plain {@code pwrite} from C and with parallel h5py, in turns, and
 * checks each file. Every writer computes a block, writes it, and is timed from creating the file to closing it.
 *
 * <p>Arguments: the folder of the peers, a folder to write in, and optionally bytes, ranks, rounds and further endpoint
 * options. It prints one JSON object per measurement.
 */
public final class WriteBenchmark {

    private static final String PYTHON = "/usr/bin/python3";
    private static final List<String> WRITERS = List.of("camel-mpi", "pwrite", "h5py");

    private final Path peers;
    private final Path file;
    private final Path pwrite;
    private final int ranks;
    private final long rows;
    private final String options;

    private WriteBenchmark(String[] args) {
        peers = Path.of(args[0]);
        file = Path.of(args[1], "write-benchmark.h5");
        pwrite = Path.of(args[1], "write-benchmark-pwrite").toAbsolutePath();
        ranks = args.length > 3 ? Integer.parseInt(args[3]) : 2;
        long bytes = args.length > 2 ? Long.parseLong(args[2]) : 2_000_000_000L;
        rows = bytes / ranks / CountingMatrix.WIDTH / Long.BYTES;
        options = args.length > 5 ? "&" + args[5] : "";
    }

    public static void main(String[] args) throws Exception {
        new WriteBenchmark(args).run(args.length > 4 ? Integer.parseInt(args[4]) : 5);
    }

    private void run(int rounds) throws Exception {
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(ranks);
        world.setTasks(Map.of("matrix", CountingMatrix.class.getName()));
        try (CamelContext context = new DefaultCamelContext()) {
            output("mpicc", "-O3", "-march=native", "-o", pwrite, peers.resolve("write_pwrite.c"));
            context.addComponent("mpi", new MpiComponent(world));
            context.start();
            ProducerTemplate template = context.createProducerTemplate();
            ours(template, false);
            List<String> writers = new ArrayList<>(WRITERS);
            for (int round = 0; round < rounds; round++) {
                for (boolean sync : List.of(false, true)) {
                    for (String writer : writers) {
                        measure(writer, sync, template);
                    }
                }
                Collections.rotate(writers, 1);
            }
        } finally {
            Files.deleteIfExists(file);
            Files.deleteIfExists(pwrite);
        }
    }

    private void measure(String writer, boolean sync, ProducerTemplate template) throws Exception {
        Files.deleteIfExists(file);
        double seconds = switch (writer) {
            case "pwrite" -> peer(sync, pwrite);
            case "h5py" -> peer(sync, PYTHON, peers.resolve("write_h5py.py"));
            default -> ours(template, sync);
        };
        output(PYTHON, peers.resolve("write_check.py"), file, rows * ranks, CountingMatrix.WIDTH);
        long bytes = rows * ranks * CountingMatrix.WIDTH * Long.BYTES;
        System.out.printf(
                Locale.ROOT,
                "{\"benchmark\":\"write\",\"writer\":\"%s\",\"sync\":%b,\"ranks\":%d,\"bytes\":%d,"
                        + "\"seconds\":%.4f,\"megabytesPerSecond\":%.0f}%n",
                writer,
                sync,
                ranks,
                bytes,
                seconds,
                (double) bytes / seconds / 1e6);
    }

    private double ours(ProducerTemplate template, boolean sync) {
        String uri = "mpi:write:matrix?file=RAW(" + file + ")&sync=" + sync + options;
        long start = System.nanoTime();
        template.requestBody(uri, WriteInput.empty().withCommon(rows), WriteResult.class);
        return (double) (System.nanoTime() - start) / 1e9;
    }

    /** Runs a peer, which prints its own time, so that its start-up does not count. */
    private double peer(boolean sync, Object... program) throws IOException, InterruptedException {
        Stream<Object> launcher =
                Stream.of("mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n", ranks);
        Stream<Object> arguments = Stream.of(file, rows, CountingMatrix.WIDTH, sync ? 1 : 0);
        return Double.parseDouble(output(Stream.concat(Stream.concat(launcher, Stream.of(program)), arguments)
                .toArray()));
    }

    private static String output(Object... command) throws IOException, InterruptedException {
        List<String> words = Stream.of(command).map(Object::toString).toList();
        Process process = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", words) + " failed: " + output);
        }
        return output.strip();
    }
}
