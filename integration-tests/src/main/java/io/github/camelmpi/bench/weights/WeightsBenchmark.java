package io.github.camelmpi.bench.weights;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.weights.input.Inputs;
import io.github.camelmpi.weights.kernel.LineSources;
import io.github.camelmpi.weights.model.Cell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs the line-source kernel, or the whole {@code weights} command, and its NumPy peer by turns on the same files.
 * Each measurement is one line of JSON. It fails if the answers differ.
 *
 * <p>Usage, from the checkout, with {@code --add-modules jdk.incubator.vector}: {@code WeightsBenchmark kernel|export
 * [ROUNDS [ROWS [RANKS]]]}. The files go under {@code java.io.tmpdir}; a million rows need 6.3 GB.
 */
public final class WeightsBenchmark {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PYTHON = "/usr/bin/python3";
    private static final String PEER = "integration-tests/peers/weights_numpy.py";

    private final Path folder;
    private final Workload workload;
    private final int rows;

    private WeightsBenchmark(Path folder, int rows) throws IOException {
        this.folder = folder;
        this.workload = Workload.write(folder, rows / Workload.ROWS_PER_CELL);
        this.rows = rows - rows % Workload.ROWS_PER_CELL;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 0 || !List.of("kernel", "export").contains(arguments[0])) {
            throw new IllegalArgumentException("usage: WeightsBenchmark kernel|export [ROUNDS [ROWS [RANKS]]]");
        }
        boolean kernel = arguments[0].equals("kernel");
        int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3;
        int rows = arguments.length > 2 ? Integer.parseInt(arguments[2]) : kernel ? 100_000 : 1_000_000;
        Path folder = Files.createTempDirectory("weights-benchmark");
        try {
            WeightsBenchmark benchmark = new WeightsBenchmark(folder, rows);
            if (kernel) {
                benchmark.kernel(rounds);
            } else {
                benchmark.export(rounds, arguments.length > 3 ? arguments[3] : "2");
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Both sides fill one matrix in memory, whose pages are already touched, and count their own CPU time. */
    private void kernel(int rounds) throws Exception {
        List<Cell> cells = Inputs.segments(workload.segments());
        LineSources kernel = new LineSources(Inputs.electrodes(workload.electrodes()));
        ByteBuffer matrix = ByteBuffer.allocate(Math.multiplyExact(rows, Workload.ELECTRODES * Double.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (long done = 0; done < 2 * LineSources.WEIGHTS_BEFORE_VECTORS; done += (long) rows * Workload.ELECTRODES) {
            fill(kernel, cells, matrix.asDoubleBuffer());
        }
        Path answer = Files.write(folder.resolve("matrix.bin"), matrix.array());
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        double weights = (double) rows * Workload.ELECTRODES;
        for (int round = 0; round < rounds; round++) {
            long started = clock.getCurrentThreadCpuTime();
            fill(kernel, cells, matrix.asDoubleBuffer());
            double seconds = (clock.getCurrentThreadCpuTime() - started) / 1e9;
            System.out.println(measurement("weights-kernel", "camel-mpi")
                    .put("lanes", kernel.lanes())
                    .put("weightsPerSecond", weights / seconds));
            JsonNode peer = peer("kernel", workload.segments(), workload.electrodes(), answer);
            System.out.println(measurement("weights-kernel", "numpy")
                    .put("weightsPerSecond", weights / peer.get("seconds").asDouble())
                    .put("largestRelativeDifference", peer.get("difference").asDouble()));
        }
    }

    private static void fill(LineSources kernel, List<Cell> cells, DoubleBuffer matrix) {
        double[] row = new double[Workload.ELECTRODES];
        for (Cell cell : cells) {
            for (int i = 0; i < cell.compartments().size(); i++) {
                kernel.weigh(cell.compartments(), i, row);
                matrix.put(row);
            }
        }
    }

    private void export(int rounds, String ranks) throws Exception {
        Path ours = folder.resolve("camel-mpi.h5");
        Path theirs = folder.resolve("numpy.h5");
        List<String> command = words(
                "bin/camel-mpi",
                "weights",
                "--no-sync",
                "--ranks",
                ranks,
                "--segments",
                workload.segments(),
                "--electrodes",
                workload.electrodes(),
                "--out",
                ours);
        List<String> peer = words(
                "mpirun",
                "--allow-run-as-root",
                "--oversubscribe",
                "-n",
                ranks,
                PYTHON,
                PEER,
                "export",
                workload.segments(),
                workload.electrodes(),
                theirs);
        // Building the checkout is no part of the command.
        MeasuredRun.of(List.of("bin/camel-mpi", "--version"));
        for (int round = 0; round < rounds; round++) {
            // One file at a time, or the kernel would flush the last run's pages during the next.
            measure("camel-mpi", command, ours, ranks);
            measure("numpy", peer, theirs, ranks);
        }
        MeasuredRun.of(command);
        MeasuredRun.of(peer);
        double difference = peer("compare", ours, theirs).get("difference").asDouble();
        System.out.println(measurement("weights-export", "both").put("largestRelativeDifference", difference));
    }

    private void measure(String subject, List<String> command, Path output, String ranks) throws Exception {
        MeasuredRun run = MeasuredRun.of(command);
        Files.delete(output);
        System.out.println(measurement("weights-export", subject)
                .put("ranks", Integer.parseInt(ranks))
                .put("seconds", run.seconds())
                .put("rankMib", run.rankMib())
                .put("hostMib", run.hostMib()));
    }

    private ObjectNode measurement(String benchmark, String subject) {
        return JSON.createObjectNode()
                .put("benchmark", benchmark)
                .put("subject", subject)
                .put("rows", rows);
    }

    private static JsonNode peer(Object... arguments) throws Exception {
        Process process = new ProcessBuilder(Stream.concat(Stream.of(PYTHON, PEER), words(arguments).stream())
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] output = process.getInputStream().readAllBytes();
        if (process.waitFor() != 0) {
            throw new IOException("the peer failed, or its answer differs");
        }
        return JSON.readTree(output);
    }

    private static List<String> words(Object... words) {
        return Arrays.stream(words).map(Object::toString).toList();
    }
}
