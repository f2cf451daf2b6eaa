package io.github.camelmpi.world.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.flavour.OpenMpi;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.wire.log.LogRecord;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.Level;

class JobLogTest {

    private final List<LogRecord> logged = new ArrayList<>();

    @Property(seed = "1", tries = 300)
    void anyRecordSurvivesBeingCutAndMixedWithAnotherRanks(@ForAll String text, @ForAll int cut) {
        logged.clear();
        String whole = text.repeat(20) + "\n\t[1,7]<stderr>:";
        StringBuilder output = new StringBuilder();
        for (String line : new LogRecord(Level.ERROR, "app", whole, Map.of("mpi.task", "a b&c=d")).toLines()) {
            int at = Math.floorMod(cut, line.length());
            output.append("[1,0]<stderr>:" + line.substring(0, at) + "[1,1]<stderr>:\n[1,0]<stderr>:"
                    + line.substring(at) + "\n");
        }

        read(LauncherProgram.MPIRUN, "4.1.4", output.toString());

        assertThat(logged)
                .containsExactly(new LogRecord(Level.ERROR, "app", "[rank 0] " + whole, Map.of("mpi.task", "a b&c=d")));
    }

    @Test
    void aPrintedStackTraceIsOneRecord() {
        read(
                LauncherProgram.SRUN,
                "4.1.4",
                " 3: java.io.IOException\n12: other\n 3: \tat A.b(A.java:1)\n 3: Caused by: x\n 3: next\n");

        assertThat(logged)
                .extracting(LogRecord::text)
                .containsExactlyInAnyOrder(
                        "[rank 3] java.io.IOException\n\tat A.b(A.java:1)\nCaused by: x",
                        "[rank 3] next",
                        "[rank 12] other");
    }

    @Test
    void aQuietRanksLineIsLoggedWhileAnotherNeverPauses() {
        InputStream chatter = new InputStream() {
            private final byte[] line = "1: busy\n".getBytes(StandardCharsets.UTF_8);
            private final Instant deadline = Instant.now().plusSeconds(20);
            private int at;

            @Override
            public int read() {
                assertThat(Instant.now()).as("rank 0 was never heard").isBefore(deadline);
                return logged.isEmpty() ? line[at++ % line.length] : -1;
            }

            @Override
            public int available() {
                return 1;
            }
        };
        JobLog log = new JobLog(Pattern.compile("^(\\d): "), 0, null, record -> {
            if (record.text().startsWith("[rank 0]")) {
                logged.add(record);
            }
        });

        log.read(
                new SequenceInputStream(
                        new ByteArrayInputStream("0: quiet\n".getBytes(StandardCharsets.UTF_8)), chatter),
                JobLog.Stream.OUT);

        assertThat(logged).extracting(LogRecord::text).containsExactly("[rank 0] quiet");
    }

    @Test
    void theSecretIsBlankedAndTheJvmsNoticesAreDropped() {
        JobLog log = read(LauncherProgram.MPIRUN, "5.0.1", """
                [1,2]<stderr>: [0.001s][warning][pagesize] UseTransparentHugePages disabled; not supported
                [1,2]<stderr>: Picked up JAVA_TOOL_OPTIONS: -Xss4m
                [1,2]<stderr>: CAMEL_MPI_SECRET=s3cret""");

        assertThat(logged).extracting(LogRecord::text).containsExactly("[rank 2] CAMEL_MPI_SECRET=***");
        assertThat(log.tail().toString()).isEqualTo("[rank 2] CAMEL_MPI_SECRET=***");
    }

    @Test
    void theLaunchersFirstComplaintOutlastsThePagesThatFollow() {
        String output = "ssh: connect to host node3: No route to host\n" + "advice\n".repeat(100) + "last\n";

        assertThat(read(LauncherProgram.MPIRUN, "4.1.4", output).tail().toString())
                .startsWith("ssh: connect to host node3")
                .endsWith("last")
                .hasLineCount(40);
    }

    @Test
    void aRankThatNeverEndsItsLineCannotFillTheHostsMemory() {
        JobLog log = read(LauncherProgram.MPIRUN, "4.1.4", ("[1,0]<stdout>:" + "x".repeat(4096)).repeat(500));

        assertThat(logged)
                .hasSizeGreaterThan(10)
                .allMatch(record -> record.text().length() < 200_000);
        assertThat(log.tail().toString()).hasSizeLessThan(20_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mpirun noticed that process rank 12 with PID 0 on node a exited on signal 9 (Killed).",
                "prterun noticed that process rank 12 with PID 20220 on node a exited on",
                "mpirun has exited due to process rank 12 with PID 0 on",
                "  Process name: [[16547,1],12]",
                "   Process name: [prterun-a-20225@1,12]",
                "MPI_ABORT was invoked on rank 12 in communicator MPI_COMM_WORLD",
                "srun: error: node2: task 12: Killed",
                "srun: error: node2: task 12: Exited with exit code 3"
            })
    void theFirstRankThatTheLauncherNamesIsTheFirstDead(String line) {
        assertThat(read(LauncherProgram.MPIRUN, "4.1.4", line + "\nsrun: error: node1: task 0: Killed\n")
                        .tail()
                        .firstDead())
                .hasValue(12);
    }

    @Test
    void nobodyIsBlamedOnARanksWordOrWhenSeveralDieAtOnce() {
        assertThat(read(LauncherProgram.MPIRUN, "4.1.4", "[1,0]<stderr>:  Process name: [[16547,1],12]\n")
                        .tail()
                        .firstDead())
                .isEmpty();
        assertThat(read(
                                LauncherProgram.SRUN,
                                "4.1.4",
                                "srun: error: a: tasks 0-1: Killed\nsrun: error: b: task 2: Killed\n")
                        .tail()
                        .firstDead())
                .isEmpty();
    }

    private JobLog read(LauncherProgram program, String version, String output) {
        OpenMpi openMpi = new OpenMpi(new FoundPath(Path.of("mpirun"), "PATH"), version, Path.of("lib"));
        JobLog log = new JobLog(program.outputTag(openMpi), 0, "s3cret", logged::add);
        log.read(new ByteArrayInputStream(output.getBytes(StandardCharsets.UTF_8)), JobLog.Stream.ERR);
        return log;
    }
}
