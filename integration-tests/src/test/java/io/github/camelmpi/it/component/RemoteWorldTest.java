package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.it.contract.Step;
import io.github.camelmpi.it.hdf5.H5py;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A world behind an agent, with a shell in the place of ssh. {@code OutsideHostTest} has a real sshd, and Slurm. */
class RemoteWorldTest {

    @TempDir
    static Path root;

    private static Path remote;
    private static MpiComponent component;
    private static Routing routing;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws IOException {
        remote = root.resolve("the cluster's $HOME 100% é");
        Path ssh = Files.writeString(root.resolve("ssh"), """
                printf 'Welcome, without a line break'
                echo $$ >'%s/connection'
                exec "$@"
                """.formatted(root));
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setSsh("sh " + ssh);
        configuration.setRemoteDirectory(remote.toString());
        configuration.setRanks(2);
        configuration.setPrologue("export FROM_PROLOGUE='a b'");
        configuration.setStage(Files.writeString(root.resolve("data.txt"), "7").toString());
        configuration.setHeartbeatTimeout(Duration.ofSeconds(10));
        configuration.setTasks(Step.TASKS);
        configuration.getPrograms().put("where", "sh -c 'echo \"[\\\"$PWD\\\", \\\"$FROM_PROLOGUE\\\"]\"'");
        configuration.getPrograms().put("make", "sh -c 'seq 1000000 >made.txt; echo \\\"made.txt\\\"'");
        component = new MpiComponent(configuration);
        routing = new Routing(component).start();
    }

    @AfterAll
    static void onlyWhatWasStagedStays() {
        routing.close();
        assertThat(remote.resolve(".camel-mpi/worlds")).isEmptyDirectory();
        assertThat(remote.toFile().list((parent, name) -> name.startsWith(".camel-mpi-")))
                .isEmpty();
    }

    @Test
    void ranksWorkInTheRemoteDirectoryAfterThePrologueWithTheStagedFiles() throws Exception {
        assertThat(routing.request("mpi:submit:where", null)).isEqualTo(List.of(remote.toString(), "a b"));
        assertThat(remote.resolve(RemoteFiles.counterpart(root.resolve("data.txt"))))
                .hasContent("7");
    }

    @Test
    void aLazyBodyIsWrittenThereAppendedToReadBackAndFetched() throws Exception {
        Path copy = folder.resolve("copy.h5");
        Exchange written =
                routing.exchange("mpi:write?file=out/rows.h5&dataset=a", LongStream.range(0, 600_000), Map.of());
        routing.request("mpi:write:echo?file=out/rows.h5&dataset=b&fileExist=Append&fetch=" + copy, Stream.of(1, 2, 3));

        assertThat(written.getMessage().getHeader(MpiHeaders.FILE))
                .isEqualTo(remote.resolve("out/rows.h5").toString());
        assertThat(remote.resolve("out").toFile().list()).containsExactly("rows.h5");
        assertThat(copy).hasSameBinaryContentAs(remote.resolve("out/rows.h5"));
        H5py.check(copy, "same(f['a'], np.arange(600000), 'i8'); assert f['b'][:].tolist() == [1, 2, 3]");
        assertThat((List<?>) routing.request("mpi:read:echo?file=out/rows.h5&dataset=b", null))
                .hasSize(2);
        assertThatThrownBy(() -> routing.request("mpi:write?file=out/rows.h5&fileExist=Fail", List.of(1)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageEndingWith("rows.h5 exists, and fileExist is Fail");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Override", "Append"})
    void writesToOnePathAtOnceEachFetchWhatTheyWrote(String fileExist) throws Exception {
        String uri = "mpi:write?file=" + fileExist + ".h5&dataset=d${header.n}&fileExist=" + fileExist + "&fetch="
                + folder + "/${header.n}.h5";

        List<Callable<Exchange>> calls = IntStream.range(0, 4)
                .<Callable<Exchange>>mapToObj(n -> () -> routing.exchange(uri, List.of(n), Map.of("n", n)))
                .toList();
        ExecutorService callers = Executors.newCachedThreadPool();

        List<Future<Exchange>> writes = callers.invokeAll(calls);
        callers.shutdown();

        for (int n = 0; n < 4; n++) {
            assertThat(writes.get(n).get().getException()).isNull();
            H5py.check(folder.resolve(n + ".h5"), "assert f['d%d'][:].tolist() == [%d]".formatted(n, n));
        }
    }

    @Test
    void anotherWorldCannotReplaceAFileThatThisOneHasStaged() throws Exception {
        component.world().start();
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setSsh("env");
        configuration.setRemoteDirectory(remote.toString());

        configuration.setRanks(1);
        configuration.setStage(Files.writeString(root.resolve("data.txt"), "8").toString());

        try (World world = World.create(configuration)) {
            assertThatThrownBy(world::start)
                    .hasMessageContainingAll("a running world has staged another version of", "data.txt");
        }

        assertThat(remote.resolve(RemoteFiles.counterpart(root.resolve("data.txt"))))
                .hasContent("7");
    }

    @Test
    void aNameFromAHeaderCannotLeaveItsFolderOnTheClusterThroughALink() throws Exception {
        Files.createSymbolicLink(Files.createDirectory(remote.resolve("safe")).resolve("away"), folder);

        Exchange refused =
                routing.exchange("mpi:write?file=safe/${header.name}", List.of(1), Map.of("name", "away/x.h5"));

        assertThat(refused.getException()).hasMessageContaining("which is outside");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFileThatATaskNamesIsFetched() throws Exception {
        Object body = routing.request("mpi:submit:make?fetch=" + folder.resolve("new/made.txt"), null);

        assertThat(((File) body).toPath())
                .hasParentRaw(folder.resolve("new"))
                .hasSameBinaryContentAs(remote.resolve("made.txt"));
        assertThatThrownBy(() -> routing.request("mpi:submit:echo?fetch=" + folder.resolve("x"), "missing.txt"))
                .hasMessageContainingAll("cannot fetch", "missing.txt");
        assertThat(folder.resolve("x")).doesNotExist();
    }

    @Test
    void droppedConnectionsLoseNoByteAndRestartNoTask() throws Exception {
        World world = component.world();
        int restarts = world.status().restarts();
        Iterator<byte[]> inputs =
                IntStream.range(0, 300).mapToObj(RemoteWorldTest::noise).iterator();

        try (Scatter scatter = world.scatter(TaskSpec.of("echo"), inputs, Scatter.Order.INPUT)) {
            for (int index = 0; index < 300; index++) {
                Outcome outcome = scatter.next();
                assertThat(Arrays.equals((byte[]) outcome.get(), noise(index))).isTrue();
                assertThat(outcome.attempt()).isEqualTo(1);
                if (index % 100 == 10) {
                    ProcessHandle.of(Long.parseLong(
                                    Files.readString(root.resolve("connection")).strip()))
                            .ifPresent(ProcessHandle::destroyForcibly);
                }
            }
        }
        assertThat(world.status().restarts()).isEqualTo(restarts);
    }

    @Test
    void aDeadlyTaskFailsAloneThereToo() {
        Outcome deadly = component
                .world()
                .submit(Step.SPEC.withRetries(1), Step.of("halt"))
                .join();

        assertThatThrownBy(deadly::get)
                .isInstanceOf(RankLostException.class)
                .hasMessageContaining("on each of 2 tries");
        assertThat(component.world().all(Step.SPEC, Step.of("sum")).await()).containsExactly(3, 3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sh -c 'echo Permission denied >&2; exit 255' | true | Permission denied",
                "no-such-ssh login | true | no-such-ssh",
                "env | no-such-module load java | the prologue failed with status 127 on"
            })
    void aFailureOnTheWayIsReportedInItsOwnWords(String ssh, String prologue, String words) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setSsh(ssh);
        configuration.setPrologue(prologue);
        configuration.setRemoteDirectory(folder.toString());
        configuration.setRanks(1);

        try (World world = World.create(configuration)) {
            assertThatThrownBy(world::start)
                    .isInstanceOf(WorldUnavailableException.class)
                    .hasMessageContaining(words);
        }
    }

    private static byte[] noise(int seed) {
        byte[] bytes = new byte[seed * 1_000];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }
}
