package io.github.camelmpi.rank.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelmpi.api.Task;
import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program cannot tell which way it was started. */
class ProgramStartTest extends ProgramFixture {

    @Override
    int jdkStarts() {
        return 1;
    }

    /** Runs it first through the JDK, then through the C library. */
    private Object bothWays(Task<Object, Object> task) throws Exception {
        Object first = run(task, 1);
        assertThat(run(task, 1)).isEqualTo(first);
        return first;
    }

    @Test
    void theSecondWayIsTakenWhereTheCLibraryHasIt() throws Exception {
        String glibc = new String(
                new ProcessBuilder("getconf", "GNU_LIBC_VERSION")
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
        assumeTrue(glibc.strip().matches("glibc 2\\.(3[4-9]|[4-9]\\d)"), "needs glibc 2.34");
        Task<Object, Object> task = program(false, "sh", "-c", "until [ -e go ]; do sleep 0.05; done; echo 1");
        Files.createFile(folder.resolve("go"));
        run(task, 1);
        Files.delete(folder.resolve("go"));
        FutureTask<Object> second = new FutureTask<>(() -> run(task, 1));
        new Thread(second).start();

        await().atMost(Duration.ofMinutes(1))
                .until(() -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Stream::of)
                        .anyMatch(call -> call.getClassName().endsWith(".Libc")));
        Files.createFile(folder.resolve("go"));
        assertThat(second.get()).isEqualTo(1);
    }

    @Test
    void itLeadsASessionAndHasOnlyItsThreeStreams() throws Exception {
        String script =
                "set -- $(cat /proc/$$/stat); echo \\\"$(($5 - $$)) $(($6 - $$)) $(ls /proc/self/fd | tr -d '\\n')\\\"";

        assertThat(bothWays(program(false, "sh", "-c", script))).isEqualTo("0 0 0123");
    }

    @Test
    void itHasTheSameVariablesArgumentsAndFolder() throws Exception {
        String script = "echo \\\"$(env | grep -v '^CAMEL_MPI_R[EU]' | sort | cksum) $(pwd -P) $#$1\\\"";

        assertThat((String) bothWays(program(false, "sh", "-c", script, "sh", "a  b", "")))
                .endsWith(folder.toRealPath() + " 2a b");
    }

    @Test
    void aScriptWithoutAnInterpreterRunsInTheShell() throws Exception {
        Files.writeString(folder.resolve("plain"), "echo 7\n").toFile().setExecutable(true);

        assertThat(bothWays(program(false, "./plain"))).isEqualTo(7);
    }

    @Test
    void aScriptHasTheNameThatItWasGiven() throws Exception {
        Files.writeString(folder.resolve("named"), "#!/bin/sh\necho \\\"$0\\\"\n")
                .toFile()
                .setExecutable(true);

        assertThat(bothWays(program(false, "./named"))).isEqualTo("./named");
    }

    @Test
    void itHasTheSameSignalsBlocked() throws Exception {
        resultRegex = "(SigBlk.*)";

        assertThat((String) bothWays(program(false, "cat", "/proc/self/status")))
                .startsWith("SigBlk:");
    }

    @Test
    void aVeryLongCommandStarts() throws Exception {
        String word = "x".repeat(100_000);

        assertThat(bothWays(program(false, "sh", "-c", "echo $((${#1} + ${#2} + ${#3}))", "sh", word, word, word)))
                .isEqualTo(300_000);
    }

    @ParameterizedTest
    @CsvSource({"exit 3, status 3", "kill -KILL $$, status 137", "exit 255, status 255"})
    void itsStatusIsTold(String script, String told) {
        Task<Object, Object> task = program(false, "sh", "-c", script);

        assertThatThrownBy(() -> run(task, 1)).hasMessageContaining("exited with " + told);
        assertThatThrownBy(() -> run(task, 1)).hasMessageContaining("exited with " + told);
    }

    @Test
    void manyRunsLeaveNoDescriptorOpen() throws Exception {
        Task<Object, Object> task = program(false, "cat");
        bothWays(task);
        int before = new File("/proc/self/fd").list().length;

        for (int input = 0; input < 200; input++) {
            assertThat(run(task, input)).isEqualTo(input);
        }

        assertThat(new File("/proc/self/fd").list().length).isLessThan(before + 20);
    }

    /** Its streams are read by the task's thread or by others, depending on whether it has ended within milliseconds. */
    @Test
    void noOutputIsLostWheneverItEnds() throws Exception {
        Task<Object, Object> task = program(
                false, "sh", "-c", "read -r n; i=0; while [ $i -lt $n ]; do echo $((i += 1)); echo $i >&2; done");
        for (int lines = 1; lines < 30_000; lines += 1 + lines / 8) {
            assertThat(run(task, lines)).isEqualTo(lines);
        }
    }
}
