package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.wire.frame.Frame;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PersistentProgramTest extends ProgramFixture {

    /** Answers with the number of lines that this process has read, unless the line asks for trouble. */
    private static final String COUNTER = """
            echo $$ >>pids; n=0
            while read -r line; do
                case $line in
                    *die*) echo "no luck" >&2; exit 5 ;;
                    *orphan*) sleep 600 & echo $! >>pids; exit 6 ;;
                    *hang*) sleep 600 & echo $! >>pids; touch ready; wait ;;
                    *chat*) echo loading... ;;
                    *twice*) printf '0\\n0\\n'; continue ;;
                    *flood*) head -c 5000000 /dev/zero >&2 ;;
                esac
                n=$((n + 1)); echo $n
            done
            touch closed
            """;

    private Task<Object, Object> counter() throws Exception {
        Task<Object, Object> task = program(true, "sh", "-c", COUNTER);
        assertThat(run(task, "first")).isEqualTo(1);
        return task;
    }

    @Test
    void oneProcessAnswersEveryInputAndEndsWithItsInput() throws Exception {
        Task<Object, Object> task = counter();
        assertThat(run(task, "two\nlines")).isEqualTo(2);
        assertThat(run(task, "flood")).isEqualTo(3);
        closePrograms();
        assertThat(folder.resolve("closed")).exists();
        assertAllDie(1);
    }

    @Test
    void aLargeInputAndItsEchoDoNotBlockEachOther() throws Exception {
        String large = "x".repeat(3_000_000);
        assertThat(large.equals(run(program(true, "cat"), large))).isTrue();
    }

    @Test
    void aDeathFailsOneTaskAndTheNextStartsItAgain() throws Exception {
        Task<Object, Object> task = counter();
        assertThatThrownBy(() -> run(task, "die"))
                .hasMessageContaining("exited with status 5 before it answered")
                .hasMessageEndingWith("no luck");
        assertThat(run(task, "next")).isEqualTo(1);
    }

    @Test
    void aDeathIsNoticedWhileAChildHoldsThePipe() throws Exception {
        Task<Object, Object> task = counter();
        assertThatThrownBy(() -> run(task, "orphan")).hasMessageContaining("exited with status 6");
        assertAllDie(2);
    }

    @Test
    void aKillBetweenTasksFailsNone() throws Exception {
        Task<Object, Object> task = counter();
        long pid = Long.parseLong(Files.readString(folder.resolve("pids")).strip());
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
        process.destroyForcibly();
        await().until(() -> !process.isAlive());
        assertThat(run(task, "next")).isEqualTo(1);
    }

    @Test
    void anInterruptKillsItsTreeAndTheNextTaskStartsItAgain() throws Exception {
        Task<Object, Object> task = counter();
        interruptWhenReady(task, "hang");
        assertAllDie(2);
        assertThat(run(task, "next")).isEqualTo(1);
    }

    @Test
    void aLineThatComesBeforeTheInputIsReadIsNotItsAnswer() throws Exception {
        // Bash's read -t 0 tells whether input waits, without taking it.
        Task<Object, Object> task = program(
                true, "bash", "-c", "read -r _; echo 10; until read -t 0; do sleep 0.01; done; echo 0.5; sleep 600");
        assertThat(run(task, 1)).isEqualTo(10);
        assertThatThrownBy(() -> run(task, 2)).hasMessageContaining("the surplus being \"0.5\"");
        assertThat(notices).singleElement().matches(Frame.Notice::spoilsResults);
    }

    @ParameterizedTest
    @CsvSource({"echo 7, true", "sleep 3; echo bye; echo 7, true", "echo bye, false"})
    void anAnswerThatIsLeftOverAtTheEndSpoilsTheResultsAndOtherTextDoesNot(String end, boolean spoils)
            throws Exception {
        assertThat(run(program(true, "sh", "-c", "cat; " + end), 1)).isEqualTo(1);
        closePrograms();
        assertThat(notices).singleElement().matches(notice -> notice.spoilsResults() == spoils);
    }

    @Test
    void answersInTheirOwnPipeAreApartFromWhateverIsPrinted() throws Exception {
        answerPipe = true;
        Task<Object, Object> task = program(
                true,
                "sh",
                "-c",
                "seq 100000; while read -r x; do echo 0.5; [ $x = 0 ] && exit 5; echo $x >$CAMEL_MPI_RESULT; done");
        assertThat(List.of(run(task, 1), run(task, 2))).containsExactly(1, 2);
        assertThatThrownBy(() -> run(task, 0)).hasMessageContaining("exited with status 5 before it answered");
        assertThat(run(task, 3)).isEqualTo(3);
        closePrograms();
        assertThat(notices).isEmpty();
    }

    @Test
    void chatterFailsItsTaskAndNeverShiftsLaterAnswers() throws Exception {
        Task<Object, Object> task = counter();
        assertThatThrownBy(() -> run(task, "chat")).hasMessageContaining("not JSON: \"loading...\"");
        assertThat(notices).isEmpty();
        assertThat(run(task, "next")).isEqualTo(1);
        assertThatThrownBy(() -> run(task, "twice")).hasMessageContaining("more than one line");
        assertThat(run(task, "next")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"read -r x; echo 0.5; sleep 600, true", "while read -r x; do echo 0.5; done; sleep 600, false"})
    void aProgramThatMustBeKilledSpoilsTheResultsUnlessItWasWaitingForInput(String script, boolean spoils)
            throws Exception {
        assertThat(run(program(true, "sh", "-c", script), 1)).isEqualTo(0.5);
        closePrograms();
        assertThat(notices).singleElement().matches(notice -> notice.spoilsResults() == spoils);
    }

    @Test
    void spoiltResultsAreNotedBesideTheLastTrialOfEachSweep() throws Exception {
        Task<Object, Object> task = program(true, "sh", "-c", "cat; echo 7");
        for (String trial : List.of("a/1", "b/1", "a/2")) {
            context.put("variables", Map.of("trial_dir", folder.resolve(trial).toString()));
            run(task, 1);
        }
        closePrograms();
        assertThat(folder.resolve("a/1.untrusted")).doesNotExist();
        assertThat(folder.resolve("a/2.untrusted")).content().contains("the surplus being \"7\"");
        assertThat(folder.resolve("b/1.untrusted")).exists();
    }
}
