package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.Task;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobSignalTest extends ProgramFixture {

    private static final Duration DEADLINE = Duration.ofMinutes(1);

    /** Answers 1, but on the input "long" it works until SIGTERM, and then answers 0.5. */
    private static final String TRAINING = """
            trap 'echo 0.5; exit 0' TERM
            read -r line
            case $line in *long*) echo $$ >pid; touch ready; while :; do sleep 0.05; done ;; esac
            echo 1
            """;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAnswerToASignalToTheWholeJobDoesNotCount(boolean persistent) throws Exception {
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        Task<Object, Object> task = program(persistent, "sh", "-c", TRAINING);
        Future<Object> result = startLong(task);
        ProcessHandle training = training();

        ProcessHandle.current()
                .children()
                .filter(child -> !others.contains(child) && !child.equals(training))
                .forEach(ProcessHandle::destroy);
        training.destroy();

        assertThat(result).failsWithin(DEADLINE).withThrowableThat().withMessageContaining("signal to the whole job");
        assertThat(run(task, "short")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAnswerToASignalToTheProgramAloneCounts(boolean persistent) throws Exception {
        Future<Object> result = startLong(program(persistent, "sh", "-c", TRAINING));

        training().destroy();

        assertThat(result).succeedsWithin(DEADLINE).isEqualTo(0.5);
    }

    private Future<Object> startLong(Task<Object, Object> task) {
        FutureTask<Object> result = new FutureTask<>(() -> run(task, "long"));
        new Thread(result).start();
        await().atMost(DEADLINE).until(() -> Files.exists(folder.resolve("ready")));
        return result;
    }

    private ProcessHandle training() throws Exception {
        return ProcessHandle.of(
                        Long.parseLong(Files.readString(folder.resolve("pid")).strip()))
                .orElseThrow();
    }
}
