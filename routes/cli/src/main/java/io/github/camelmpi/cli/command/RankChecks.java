package io.github.camelmpi.cli.command;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RowBlock;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.folder.TemporaryFolder;
import io.github.camelmpi.world.Installation;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.LaunchConfiguration;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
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
        world.getTasks().put("doctorInstallation", Describe.class.getName());
        world.getPrograms().put("doctorProgram", "/bin/sh -c 'echo $CAMEL_MPI_RANK'");
    }

    static String launch(RouteRunner runner) throws Exception {
        long start = System.nanoTime();
        runner.world().start();
        for (JobStatus job : runner.world().jobs()) {
            if (job.state() == JobStatus.State.FAILED) {
                throw new MpiException(job.toString());
            }
        }
        List<Integer> group = group(runner);
        expect(
                Collections.nCopies(group.size(), group),
                runner.request(null, "mpi:all:doctorGather?" + TIMEOUT, Object.class));
        List<WorldStatus.Rank> ranks = runner.world().status().ranks();
        List<String> hosts =
                ranks.stream().map(WorldStatus.Rank::host).distinct().toList();
        return ranks.size() + (ranks.size() == 1 ? " rank on " : " ranks on ")
                + hosts.stream().limit(HOSTS_NAMED).collect(Collectors.joining(", "))
                + (hosts.size() > HOSTS_NAMED ? " and " + (hosts.size() - HOSTS_NAMED) + " more" : "")
                + " completed a collective after " + Durations.format(Duration.ofNanos(System.nanoTime() - start));
    }

    static String program(RouteRunner runner) throws Exception {
        World world = runner.world();
        TaskSpec program = TaskSpec.of("doctorProgram").withTimeout(Duration.ofMinutes(1));
        Map<Integer, CompletableFuture<Outcome>> answers = new TreeMap<>();
        world.status()
                .ranks()
                .forEach(rank -> answers.put(rank.rank(), world.submit(program.withRank(rank.rank()), null)));
        for (Map.Entry<Integer, CompletableFuture<Outcome>> answer : answers.entrySet()) {
            expect(answer.getKey(), answer.getValue().get().get());
        }
        return "a program ran on every rank";
    }

    /** In the working directory if it can, since that is the file system that the user's own writes go to. */
    static String hdf5(RouteRunner runner) throws Exception {
        Optional<RemoteFiles> remote = runner.world().remoteFiles();
        if (remote.isPresent()) {
            Path folder = remote.get().temporaryPath();
            writeAndRead(runner, folder);
            try (TemporaryFolder here =
                    TemporaryFolder.create(Path.of(System.getProperty("java.io.tmpdir")), "camel-mpi-doctor-")) {
                remote.get().fetch(folder.resolve("check.h5"), here.path().resolve("check.h5"));
            }
            return "every rank of a job wrote its row of one file on the cluster and read it back, and the file was fetched";
        }
        Path here = Path.of("").toAbsolutePath();
        Path parent = Files.isWritable(here) ? here : Path.of(System.getProperty("java.io.tmpdir"));
        try (TemporaryFolder folder = TemporaryFolder.create(parent, ".camel-mpi-doctor-")) {
            writeAndRead(runner, folder.path());
            return "every rank wrote its row of one file in " + parent + ", and read it back";
        }
    }

    private static void writeAndRead(RouteRunner runner, Path folder) throws Exception {
        String options = "?" + TIMEOUT + "&file=RAW(" + folder.resolve("check.h5") + ")";
        runner.request(group(runner), "mpi:write:doctorWrite" + options, Object.class);
        expect(group(runner), runner.request(null, "mpi:read:doctorRead" + options + "&dataset=ranks", Object.class));
    }

    /** Describes one part of the installation as a rank finds it, for a host that has another or none. */
    static String describeOnRank(RouteRunner runner, LaunchConfiguration options, String part) {
        Describe.Request request = new Describe.Request(
                part,
                options.getMpirun(),
                options.getJava(),
                options.getTransport(),
                options.getMpiJar(),
                options.getJhdf5());
        return runner.world().call(TaskSpec.of("doctorInstallation"), request, String.class);
    }

    /** The places in a group of all ranks of a job. */
    private static List<Integer> group(RouteRunner runner) {
        return IntStream.range(0, runner.world().groupSize(null)).boxed().toList();
    }

    private static void expect(Object expected, @Nullable Object actual) {
        if (!expected.equals(actual)) {
            throw new MpiException("the ranks answered " + actual + ", expected " + expected);
        }
    }

    /** Looks at a rank's own machine. */
    public static final class Describe implements Task<Describe.Request, String> {

        public record Request(
                String part,
                @Nullable String mpirun,
                @Nullable String java,
                TransportKind transport,
                @Nullable String mpiJar,
                @Nullable String jhdf5) {}

        @Override
        public String run(Request request, TaskContext context) {
            LaunchConfiguration options = new LaunchConfiguration();
            options.setMpirun(request.mpirun());
            options.setJava(request.java());
            options.setTransport(request.transport());
            options.setMpiJar(request.mpiJar());
            options.setJhdf5(request.jhdf5());
            Installation installation = new Installation(options);
            return context.host() + ": "
                    + switch (request.part()) {
                        case "Java" -> Runtime.version().feature() + ": " + System.getProperty("java.home");
                        case "MPI" -> installation.describeMpi();
                        case "Transport" -> installation.describeTransport();
                        default -> installation.describeJhdf5();
                    };
        }
    }

    /** Every rank learns every rank's number. */
    public static final class Gather implements Task<@Nullable Object, List<Integer>> {
        @Override
        public List<Integer> run(@Nullable Object input, TaskContext context) {
            return context.communicator().allGather(context.communicator().rank(), Integer.class);
        }
    }

    /** Each rank writes its number. */
    public static final class Write implements WriteTask<Integer> {
        @Override
        public Rows declare(Share<Integer> share, Hdf5Layout layout, TaskContext context) {
            RowSink ranks = layout.dataset("ranks", Hdf5Type.INT32, 1);
            return () -> {
                ranks.put(context.communicator().rank());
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
