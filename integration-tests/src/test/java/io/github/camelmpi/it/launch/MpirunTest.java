package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelmpi.world.Installation;
import io.github.camelmpi.world.LaunchConfiguration;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.LaunchDirectory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher on real Open MPI, without a world in between. */
class MpirunTest {

    private static final Duration DEADLINE = Duration.ofSeconds(90);

    final LaunchConfiguration options = new LaunchConfiguration();
    private final PrintStream realLog = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final List<Job> jobs = new ArrayList<>();
    private List<Path> foldersBefore;
    private LaunchDirectory directory;

    @BeforeAll
    static void needsOpenMpi() {
        assumeTrue(
                new Installation(new LaunchConfiguration()).describeMpi().contains("Open MPI"),
                "the machine's mpirun is not Open MPI's");
    }

    @BeforeEach
    void captureTheLog() throws IOException {
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        foldersBefore = Processes.foldersOf(ProcessHandle.current().pid());
        directory = LaunchDirectory.create();
        options.setRanks(2);
    }

    @AfterEach
    void nothingIsLeftBehind() throws IOException {
        jobs.forEach(Job::kill);
        jobs.forEach(job -> job.exit().join());
        System.setErr(realLog);
        realLog.print(log());
        directory.close();
        assertThat(Processes.foldersOf(ProcessHandle.current().pid())).isSubsetOf(foldersBefore);
    }

    @Test
    void ranksGetTheirOptionsAndTheirOutputReachesTheLog(@TempDir Path folder) throws Exception {
        options.setRanks(3);
        options.setHosts("localhost:2");
        options.setJvmOptions("-Dgreeting='it''s \"a\\b\" # $HOME' -XX:+UseParallelGC");
        options.setLauncherArguments("--mca extra given");
        options.setClasspath(classPathTooLongForACommandLine(folder));
        options.setEnvironment(Map.of("OWN", "two words", "CUDA_VISIBLE_DEVICES", "4,6"));

        assertThat(exitOf(launch("describe")).status()).isZero();

        assertThat(log())
                .containsOnlyOnce("3 ranks share 2 slots")
                .contains("[rank 0] local 0 device 4", "[rank 1] local 1 device 6", "[rank 2] local 2 device 4")
                .contains("[rank 2] heap 20.0", "[rank 2] property its \"a\\b\" # $HOME", "[rank 2] resource true")
                .contains("[rank 0] input -1", "[rank 2] PATH=" + System.getenv("PATH") + "\n")
                .contains("OWN=two words", "OMPI_MCA_fcoll=individual", "OMPI_MCA_extra=given", "CAMEL_MPI_SECRET=***")
                .containsPattern("WARN .*\\[rank 1] plain complaint in µm")
                .containsPattern("INFO .*application.*\\[rank 1] 3 of them")
                .containsPattern(
                        "ERROR .*\\[rank 1] long x{20000}\njava.io.IOException: outer\n(\tat .*\n)+Caused by: .*inner")
                .doesNotContain("not wanted", "SLF4J", ScriptedHost.SECRET);
    }

    @ParameterizedTest
    @CsvSource({"KILL, signal 9", "0, improperly", "exhaust, OutOfMemoryError", "SEGV, SIGSEGV"})
    void theRankThatDiedFirstIsNamedWithTheCause(String death, String cause) throws Exception {
        options.setHeap("64m");

        Job.Exit exit = exitOf(launch(death));

        assertThat(exit.status()).isNotZero();
        assertThat(exit.firstDead()).hasValue(1);
        assertThat(exit.output()).contains(cause);
        assertThat(Path.of("").toAbsolutePath()).isDirectoryNotContaining("glob:**/{hs_err*,core,core.*}");
    }

    @Test
    void aFailedLaunchKeepsTheLaunchersOwnWords() throws Exception {
        options.setLauncherArguments("--no-such-flag");

        Job.Exit exit = exitOf(launch("wait"));

        assertThat(exit.status()).isNotZero();
        assertThat(exit.output()).contains("--no-such-flag");
    }

    @Test
    void aJvmThatCannotStartSaysWhyOnce() throws Exception {
        options.setJvmOptions("-XX:+NoSuchOption");

        assertThat(exitOf(launch("wait")).output()).containsOnlyOnce("Unrecognized VM option 'NoSuchOption'");
    }

    @Test
    void killingEndsStoppedRanksAndBlamesNobody() throws Exception {
        Job job = launch("wait");
        List<ProcessHandle> ranks = awaitRanks();
        ProcessHandle launcher = ranks.get(0).parent().orElseThrow();
        assertThat(Files.readString(Path.of("/proc/" + launcher.pid() + "/cmdline")))
                .contains("CAMEL_MPI_SECRET")
                .doesNotContain(ScriptedHost.SECRET);
        assertThat(sessionOf(launcher)).isNotEqualTo(sessionOf(ProcessHandle.current()));
        Processes.signal("STOP", ranks.get(0));
        Processes.signal("STOP", launcher);

        job.kill();

        assertThat(exitOf(job).firstDead()).isEmpty();
        assertThat(ranks).noneMatch(Processes::runs);
    }

    @Test
    void ranksDoNotOutliveAKilledLauncher() throws Exception {
        Job job = launch("wait");
        List<ProcessHandle> ranks = awaitRanks();
        assertThat(Files.readString(Path.of("/proc/" + ranks.get(0).pid() + "/maps")))
                .contains("/dev/shm/camel-mpi-");

        ranks.get(0).parent().orElseThrow().destroyForcibly();

        assertThat(exitOf(job).status()).isEqualTo(137);
        assertThat(ranks).noneMatch(Processes::runs);
    }

    @Test
    void mpirunIsToldToPassHdf5sVariablesToOtherMachines(@TempDir Path folder) throws Exception {
        Path said = folder.resolve("log");
        Process host = startHost(said, Map.of("HDF5_USE_FILE_LOCKING", "FALSE", "UNRELATED", "1"));
        try {
            List<ProcessHandle> ranks = await().atMost(DEADLINE)
                    .until(() -> Processes.waitingIn(Files.readString(said)), found -> found.size() == 2);

            assertThat(ranks.get(0).parent().orElseThrow().info().arguments().orElseThrow())
                    .containsSequence("-x", "HDF5_USE_FILE_LOCKING")
                    .doesNotContain("UNRELATED");
        } finally {
            host.destroyForcibly();
        }
    }

    @Test
    void nothingOutlivesAKilledHostThoughItsRanksAreStopped(@TempDir Path folder) throws Exception {
        Path said = folder.resolve("log");
        Process host = startHost(said, Map.of());
        try {
            List<ProcessHandle> ranks = await().atMost(DEADLINE)
                    .until(() -> Processes.waitingIn(Files.readString(said)), found -> found.size() == 2);
            List<ProcessHandle> job = host.descendants().toList();
            List<Path> folders = Processes.foldersOf(host.pid());
            assertThat(folders).hasSize(2);
            for (ProcessHandle rank : ranks) {
                Processes.signal("STOP", rank);
            }

            host.destroyForcibly();

            await().atMost(DEADLINE)
                    .until(() -> job.stream().noneMatch(Processes::runs)
                            && folders.stream().noneMatch(Files::exists));
        } finally {
            host.destroyForcibly();
        }
    }

    private static Process startHost(Path log, Map<String, String> variables) throws IOException {
        ProcessBuilder host = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                ScriptedHost.class.getName());
        host.environment().putAll(variables);
        return host.redirectError(log.toFile()).start();
    }

    private Job launch(String act) {
        Job job = ScriptedHost.launch(options, directory, act);
        jobs.add(job);
        return job;
    }

    private List<ProcessHandle> awaitRanks() {
        return await().atMost(DEADLINE).until(() -> Processes.waitingIn(log()), found -> found.size() == 2);
    }

    private String log() {
        return log.toString(StandardCharsets.UTF_8);
    }

    private static Job.Exit exitOf(Job job) throws Exception {
        return job.exit().get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
    }

    private static String sessionOf(ProcessHandle process) throws IOException {
        return Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
                .replaceFirst(".*\\) ", "")
                .split(" ")[3];
    }

    /** Linux allows 128 KiB in one argument. */
    private static String classPathTooLongForACommandLine(Path folder) throws IOException {
        List<String> entries = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            entries.add(Files.createDirectory(folder.resolve("it's " + "long ".repeat(45) + i))
                    .toString());
        }
        Files.createFile(Path.of(entries.get(entries.size() - 1), "last-on-the-class-path"));
        return String.join(":", entries);
    }
}
