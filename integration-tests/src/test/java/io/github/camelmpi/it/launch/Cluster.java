package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The hosts login, node1, node2 and node3 of integration-tests/cluster, and commands run on the first. */
final class Cluster implements AutoCloseable {

    static final Path CHECKOUT = Path.of(System.getProperty("camelmpi.checkout"));
    static final Duration DEADLINE = Duration.ofMinutes(4);

    private static final String SCRIPT =
            CHECKOUT.resolve("integration-tests/cluster/cluster").toString();

    /** Answers with its place. Each rank takes a task at once, and none ends before the file "go" exists. */
    private static final String WHERE = """
            echo $PPID >"pid.$CAMEL_MPI_RANK"
            until [ -e go ]; do sleep 0.1; done
            echo "\\"$(uname -n) $CAMEL_MPI_RANK/$CAMEL_MPI_SIZE${CUDA_VISIBLE_DEVICES:+ gpu $CUDA_VISIBLE_DEVICES}${OWN:+ $OWN}\\""
            """;

    private final Path shared;
    private final Process server;
    private Path folder;

    Cluster(Path shared, String... options) throws IOException {
        this.shared = shared;
        this.folder = shared;
        List<String> command = new ArrayList<>(List.of(SCRIPT, "serve", shared.toString()));
        command.addAll(List.of(options));
        Path errors = shared.resolve("cluster.log");
        server = new ProcessBuilder(command).redirectError(errors.toFile()).start();
        assertThat(server.inputReader().readLine()).as(() -> read(errors)).isEqualTo("ready");
    }

    /** Moves to a new working directory that every host sees, and that holds the program where.sh. */
    Path newFolder() throws IOException {
        return newFolderIn(shared);
    }

    Path newFolderIn(Path parent) throws IOException {
        folder = Files.createTempDirectory(parent, "work ");
        Files.writeString(folder.resolve("where.sh"), WHERE);
        return folder;
    }

    Command start(String shellLine) throws IOException {
        Path out = Files.createTempFile(shared, "command", ".out");
        Path err = Files.createTempFile(shared, "command", ".err");
        Process process = new ProcessBuilder(
                        SCRIPT, "run", shared.toString(), "env", "-C", folder.toString(), "sh", "-c", shellLine)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        process.getOutputStream().close();
        return new Command(process, out, err);
    }

    /** Runs a command that must succeed, and returns its output. */
    String run(String shellLine) throws IOException, InterruptedException {
        return start(shellLine).succeed();
    }

    /** Waits until this many ranks are inside where.sh. */
    void awaitRanks(Command command, int ranks) {
        await().atMost(DEADLINE)
                .failFast(() -> assertThat(command.process().isAlive())
                        .as(command::errors)
                        .isTrue())
                .until(() -> IntStream.range(0, ranks)
                        .allMatch(rank -> folder.resolve("pid." + rank).toFile().length() > 0));
    }

    /** Lets where.sh finish, and returns the command's results. */
    List<String> results(Command command) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("go"), "");
        return Pattern.compile("\"result\":\"(.*)\"")
                .matcher(command.succeed())
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    /** Waits until no process of a job is left on any host. The cluster's own /proc shows nothing else. */
    void awaitNoJob() {
        await().atMost(DEADLINE)
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(run("ps -eo args"))
                        .doesNotContain("java", "mpirun", "srun", "camel-mpi-watcher", "where.sh"));
    }

    /** Waits until a command's log has said something. */
    void awaitLog(Command command, String text) {
        await().atMost(DEADLINE)
                .failFast(() -> assertThat(
                                command.process().isAlive() || command.errors().contains(text))
                        .as(command::errors)
                        .isTrue())
                .untilAsserted(() -> assertThat(command.errors()).contains(text));
    }

    /** The jobs in Slurm's queue, each in that format of squeue. */
    List<String> queue(String format) throws IOException, InterruptedException {
        return run("squeue --noheader --format=" + format).lines().toList();
    }

    void awaitEmptyQueue() {
        await().atMost(DEADLINE)
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(queue("%i")).isEmpty());
    }

    /** The temporary and shared-memory files of a job on the login host. */
    String leftovers() throws IOException, InterruptedException {
        return run("find /tmp /dev/shm -maxdepth 1 \\( -name 'camel-mpi*' -o -name 'ompi*' -o -name 'vader*' \\)");
    }

    @Override
    public void close() throws IOException, InterruptedException {
        server.getOutputStream().close();
        server.waitFor();
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    record Command(Process process, Path out, Path err) {

        int status() throws InterruptedException {
            assertThat(process.waitFor(DEADLINE.toSeconds(), TimeUnit.SECONDS))
                    .as(this::errors)
                    .isTrue();
            return process.exitValue();
        }

        String succeed() throws InterruptedException {
            assertThat(status()).as(() -> read(out) + errors()).isZero();
            return read(out);
        }

        String errors() {
            return read(err);
        }
    }
}
