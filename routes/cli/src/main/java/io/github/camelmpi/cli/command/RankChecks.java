package io.github.camelmpi.cli.command;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RowBlock;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.folder.TemporaryFolder;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The work that {@code doctor} gives to real ranks. Each check returns what it saw, or throws. */
final class RankChecks {

    private static final String TIMEOUT = "timeout=60000";
    private static final int HOSTS_NAMED = 4;

    private RankChecks() {}

    static void declare(WorldConfiguration world) {
        world.getTasks().put("doctorGather", Gather.class.getName());
        world.getTasks().put("doctorWrite", Write.class.getName());
        world.getTasks().put("doctorRead", Read.class.getName());
        world.getPrograms().put("doctorProgram", "/bin/sh -c 'echo $CAMEL_MPI_RANK'");
    }

    static String launch(RouteRunner runner) throws Exception {
        long start = System.nanoTime();
        runner.world().start();
        List<Integer> ranks = ranks(runner);
        expect(
                Collections.nCopies(ranks.size(), ranks),
                runner.request(null, "mpi:all:doctorGather?" + TIMEOUT, Object.class));
        List<String> hosts = runner.world().status().ranks().stream()
                .map(WorldStatus.Rank::host)
                .distinct()
                .toList();
        return ranks.size() + (ranks.size() == 1 ? " rank on " : " ranks on ")
                + hosts.stream().limit(HOSTS_NAMED).collect(Collectors.joining(", "))
                + (hosts.size() > HOSTS_NAMED ? " and " + (hosts.size() - HOSTS_NAMED) + " more" : "")
                + " completed a collective after " + Durations.format(Duration.ofNanos(System.nanoTime() - start));
    }

    static String program(RouteRunner runner) throws Exception {
        expect(ranks(runner), runner.request(null, "mpi:all:doctorProgram?" + TIMEOUT, Object.class));
        return "a program ran on every rank";
    }

    /** In the working directory if it can, since that is the file system that the user's own writes go to. */
    static String hdf5(RouteRunner runner) throws Exception {
        Path here = Path.of("").toAbsolutePath();
        Path parent = Files.isWritable(here) ? here : Path.of(System.getProperty("java.io.tmpdir"));
        try (TemporaryFolder folder = TemporaryFolder.create(parent, ".camel-mpi-doctor-")) {
            String options = "?" + TIMEOUT + "&file=RAW(" + folder.path().resolve("check.h5") + ")";
            runner.request(ranks(runner), "mpi:write:doctorWrite" + options, Object.class);
            expect(
                    ranks(runner),
                    runner.request(null, "mpi:read:doctorRead" + options + "&dataset=ranks", Object.class));
            return "every rank wrote its row of one file in " + parent + ", and read it back";
        }
    }

    private static List<Integer> ranks(RouteRunner runner) {
        return IntStream.range(0, runner.world().size()).boxed().toList();
    }

    private static void expect(Object expected, @Nullable Object actual) {
        if (!expected.equals(actual)) {
            throw new MpiException("the ranks answered " + actual + ", expected " + expected);
        }
    }

    /** Every rank learns every rank's number. */
    public static final class Gather implements Task<@Nullable Object, List<Integer>> {
        @Override
        public List<Integer> run(@Nullable Object input, TaskContext context) {
            return context.communicator().allGather(context.rank(), Integer.class);
        }
    }

    /** Each rank writes its number. */
    public static final class Write implements WriteTask<Integer> {
        @Override
        public Rows declare(Share<Integer> share, Hdf5Layout layout, TaskContext context) {
            RowSink ranks = layout.dataset("ranks", Hdf5Type.INT32, 1);
            return () -> {
                ranks.put(context.rank());
                return null;
            };
        }
    }

    /** Each rank reads one row. */
    public static final class Read implements Task<RowBlock, Integer> {
        @Override
        public Integer run(RowBlock block, TaskContext context) {
            return (int) block.data().longs()[0];
        }
    }
}
