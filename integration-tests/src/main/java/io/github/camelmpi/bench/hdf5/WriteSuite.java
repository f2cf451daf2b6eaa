package io.github.camelmpi.bench.hdf5;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Writes one matrix with {@code mpi:write}, with {@code pwrite} from C and with parallel h5py, and checks each file.
 * Every writer computes a block and writes it. Ours is timed around the exchange, a peer from creating its file to
 * closing it. As we allocate a large file first, {@code pwrite} runs both plain and with that help.
 */
public final class WriteSuite implements Suite {

    private record Work(String size, long bytes, boolean sync) {
        long rowsPerRank() {
            return bytes / RANKS / CountingMatrix.WIDTH / Long.BYTES;
        }
    }

    private static final int RANKS = 2;
    private static final String PWRITE = "pwrite";
    private static final String ALLOCATED = "fallocate and pwrite";
    private static final String H5PY = "parallel h5py";
    private static final Work TENTH = new Work("200 MB", 200_000_000L, false);
    private static final Work UNSYNCED = new Work("2 GB", 2_000_000_000L, false);
    private static final Work SYNCED = new Work("2 GB", 2_000_000_000L, true);

    @Override
    public void run(Bench bench) throws Exception {
        Bench.output("mpicc", "-O3", "-march=native", "-o", pwrite(bench), bench.peer("write_pwrite.c"));
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(RANKS);
        world.setTasks(Map.of("matrix", CountingMatrix.class.getName()));
        MpiComponent component = new MpiComponent(world);
        try (CamelContext context = new DefaultCamelContext()) {
            context.addComponent("mpi", component);
            context.start();
            ProducerTemplate template = context.createProducerTemplate();
            for (Work warmUp : List.of(TENTH, UNSYNCED)) {
                ours(bench, template, warmUp);
                Files.delete(file(bench));
                bench.record(
                        Figure.cost("Peak memory of a rank, writing " + warmUp.size(), "MiB"),
                        Bench.OURS,
                        peakMebibytes(component.world().status().ranks().get(0).pid()));
            }
            List<String> sides = new ArrayList<>(List.of(Bench.OURS, PWRITE, ALLOCATED, H5PY));
            for (int round = 0; round < bench.rounds(); round++) {
                for (Work work : List.of(UNSYNCED, SYNCED, TENTH)) {
                    for (String side : sides) {
                        measure(bench, template, work, side);
                    }
                }
                Collections.rotate(sides, 1);
            }
        }
    }

    private static void measure(Bench bench, ProducerTemplate template, Work work, String side) throws Exception {
        double seconds = switch (side) {
            case PWRITE -> peer(bench, work, List.of(pwrite(bench), 0));
            case ALLOCATED -> peer(bench, work, List.of(pwrite(bench), 1));
            case H5PY -> peer(bench, work, List.of(Bench.PYTHON, bench.peer("write_h5py.py")));
            default -> ours(bench, template, work);
        };
        Bench.output(
                Bench.PYTHON,
                bench.peer("write_check.py"),
                file(bench),
                work.rowsPerRank() * RANKS,
                CountingMatrix.WIDTH);
        Files.delete(file(bench));
        String name = "Collective write of " + work.size() + (work.sync() ? ", with sync" : ", without sync");
        bench.record(Figure.rate(name, "MB/s"), side, (double) work.bytes() / seconds / 1e6);
    }

    private static double ours(Bench bench, ProducerTemplate template, Work work) {
        String uri = "mpi:write:matrix?file=RAW(" + file(bench) + ")&sync=" + work.sync();
        long start = System.nanoTime();
        template.requestBody(uri, WriteInput.empty().withCommon(work.rowsPerRank()));
        return Bench.secondsSince(start);
    }

    /** A peer prints its own time, so that its start-up does not count. */
    private static double peer(Bench bench, Work work, List<Object> program) throws IOException, InterruptedException {
        return Double.parseDouble(Bench.output(
                Bench.mpirun(RANKS),
                program,
                file(bench),
                work.rowsPerRank(),
                CountingMatrix.WIDTH,
                work.sync() ? 1 : 0));
    }

    /** The most that a process has had resident. */
    public static double peakMebibytes(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElseThrow();
    }

    private static Path file(Bench bench) {
        return bench.scratch().resolve("matrix.h5");
    }

    private static Path pwrite(Bench bench) {
        return bench.scratch().resolve("write_pwrite").toAbsolutePath();
    }
}
