package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Task;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramOutputTest extends ProgramFixture {

    private Object bash(String script) throws Exception {
        return run(program(false, "bash", "-c", script), null);
    }

    private Object printing(String format) throws Exception {
        return run(program(false, "printf", "--", format), null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tee copy", "while read -r l; do sleep 0.01; echo \"$l\"; done", "sleep 5; cat"})
    void aFilterThatOutlivesItsScriptGivesTheLastMatchAndAWholeLog(String filter) throws Exception {
        resultRegex = "loss=(\\S+)";
        context.put("logDirectory", Optional.of(folder));

        assertThat(bash("exec > >(" + filter + ") 2>&1; printf 'loss=%d\\n' $(seq 50)"))
                .isEqualTo(50);

        assertThat(Files.readAllLines(folder.resolve("stdout.log"))).hasSize(50);
        assertThat(notices).isEmpty();
    }

    @Test
    void aFilterThatADaemonKeepsOpenStillGivesUpWhatItHolds() throws Exception {
        assertThat(bash("echo 1; exec > >(sort); sleep 600 & echo $! >pids; echo 2"))
                .isEqualTo(2);
        assertAllDie(1);
        assertThat(warnings()).singleElement().asString().contains("kept its output open");
    }

    @Test
    void aDaemonThatSharesTheProgramsInputIsNoFilter() throws Exception {
        assertThat(bash("read -r _; sleep 600 <&0 & echo $! >pids; echo 1")).isEqualTo(1);
        assertAllDie(1);
    }

    @Test
    @Tag("full")
    void aFilterThatNeverEndsFailsTheTask() {
        assertThatThrownBy(() -> bash("read -r _; echo 1; exec > >(sleep 600); echo 2"))
                .hasMessageContaining("output may be incomplete");
    }

    @Test
    void runsLeaveNoPipesBehindAndSurviveTheRemovalOfTheirFolder() throws Exception {
        Task<Object, Object> task = program(
                false,
                "sh",
                "-c",
                "d=${CAMEL_MPI_RESULT%/*}; find $d -type p | wc -l >$CAMEL_MPI_RESULT || exit; cat $CAMEL_MPI_RESULT; [ $(cat) = 1 ] || rm -r $d");
        for (int input : List.of(1, 1, 0, 1)) {
            assertThat((Integer) run(task, input)).isLessThanOrEqualTo(2);
        }
    }

    @Test
    void aRegexThatNeverMatchesIsShownOnceAsItWasRead() throws Exception {
        resultRegex = "loss=(S+)";
        Task<Object, Object> task = program(false, "printf", "loss=0.5\\n7\\n");

        assertThat(List.of(run(task, 1), run(task, 2))).containsOnly(7);

        assertThat(warnings()).singleElement().asString().contains("no match of loss=(S+)", "backslash");
    }

    @Test
    void aLongMatchIsWholeOrAnErrorThatNamesTheLimit() throws Exception {
        resultRegex = "<(\\w+)>";
        String script = "echo '<early>'; printf '<'; head -c %d /dev/zero | tr '\\0' x; echo '>'";
        assertThat((String) bash(script.formatted(900_000))).hasSize(900_000);
        assertThatThrownBy(() -> bash(script.formatted(3_000_000))).hasMessageContaining("limit of 1048576");
        assertThat(bash(script.formatted(3_000_000) + "; echo '<late>'")).isEqualTo("late");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(\\d+)", "(?s)(\\d.*\\d)"})
    void noPieceOfAnOverlongMatchPassesForAMatch(String regex) {
        resultRegex = regex;
        assertThatThrownBy(() -> bash("printf ' 1\\n'; head -c 1500000 /dev/zero | tr '\\0' 7"))
                .hasMessageContaining("limit of 1048576");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\\033[1;32m0.25\\033[0m\\n",
                "\\033]0;title\\007\\033[2K0.25\\033(B\\033[m\\017\\n\\033[?25h\\n",
                "\\033]8;;link\\033\\\\0.25\\033]8;;\\033\\\\"
            })
    void terminalColoursAreNoPartOfAResult(String format) throws Exception {
        assertThat(printing(format)).isEqualTo(0.25);
        assertThat(run(program(false, "sh", "-c", "printf \"$0\" >$CAMEL_MPI_RESULT", format), 1))
                .isEqualTo(0.25);
        assertThat(run(program(true, "sh", "-c", "read -r _; printf \"$0\\n\"", format), 1))
                .isEqualTo(0.25);
        resultRegex = "loss=(\\S+)";
        assertThat(printing("loss=" + format)).isEqualTo(0.25);
    }

    @Test
    void aRegexThatSpellsOutAColourSeesIt() throws Exception {
        resultRegex = "\\x1b\\[32m([\\d.]+)";
        assertThat(printing("\\033[32m0.25\\033[0m of 9")).isEqualTo(0.25);
    }

    @ParameterizedTest
    @CsvSource({
        "0.25D+01,2.5",
        "-.25d-01,-0.025",
        "0.25Q+0001,2.5",
        "0.25-100,0.25e-100",
        "0.25+101,0.25e101",
        "5.,5",
        "+5.E-1,0.5",
        "-0.0D+00,-0.0",
        "0X1.8P+1,3",
        "+Infinity,Infinity",
        "-Inf,-Infinity",
        "NaNQ,NaN",
        "NaN(0x8000),NaN"
    })
    void whatFortranPrintsAsANumberIsOne(String printed, Double value) throws Exception {
        assertThat(Double.valueOf(((Number) printing("   " + printed + "  \\n")).doubleValue()))
                .isEqualTo(value);
    }

    @Test
    void fortransNumbersMayStandInJsonWhoseStringsStay() throws Exception {
        assertThat(printing("{\"é .5\": [.5, 0.25D+01, -inf]}"))
                .isEqualTo(Map.of("é .5", List.of(0.5, 2.5, Double.NEGATIVE_INFINITY)));
        assertThatThrownBy(() -> printing("[1,000]")).hasMessageContaining("not JSON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"12d3", "10-100", "1.5-2", "1.2.3", "0,25", "*****"})
    void textThatOnlyResemblesANumberStaysText(String text) throws Exception {
        resultRegex = "=(.*)";
        assertThat(printing("=" + text)).isEqualTo(text);
    }

    @Test
    void aNumberIsADoubleUnlessThatWouldChangeIt() throws Exception {
        assertThat(printing("[9344170403720592284, 0.1234567890123456789012, 1e400, 1e-400,"
                        + " 0.10000000000000000555, 0.10000000000000001, 0.500000000000000000000, 0.0]"))
                .isEqualTo(List.of(
                        new BigInteger("9344170403720592284"),
                        new BigDecimal("0.1234567890123456789012"),
                        new BigDecimal("1e400"),
                        new BigDecimal("1e-400"),
                        0.1,
                        0.1,
                        0.5,
                        0.0));
    }

    @Test
    void aFileALineOrAnAnswerFarAboveThePayloadLimitIsRefused() {
        maxPayloadBytes = 1000;
        String flood = "head -c 100000 /dev/zero | tr '\\0' 1";
        assertThatThrownBy(() -> bash("truncate -s 150M $CAMEL_MPI_RESULT"))
                .hasMessageContainingAll("of 157286400 bytes", "1000 (maxPayloadBytes)");
        assertThatThrownBy(() -> bash(flood)).hasMessageContaining("1000 (maxPayloadBytes)");
        assertThatThrownBy(() -> run(program(true, "sh", "-c", "read -r _; " + flood), 1))
                .hasMessageContaining("1000 (maxPayloadBytes)");
    }

    @Test
    void controlCharactersInAnErrorAreSpelledOut() {
        assertThatThrownBy(() -> bash("printf 'a\\033[2Jb\\0c' >&2; exit 1")).hasMessageEndingWith("a\\x1b[2Jb\\x00c");
        assertThatThrownBy(() -> printing("oh\\007no")).hasMessageContaining("\"oh\\x07no\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"&", "| cat &"})
    void aLeftoverProcessIsWaitedForWhileItChangesTheResult(String end) throws Exception {
        resultRegex = "loss=(\\S+)";
        assertThat(bash("(for i in $(seq 10); do echo loss=$i; sleep 0.5; done) " + end))
                .isEqualTo(10);
        assertThat(notices).isEmpty();
    }

    @Test
    @Tag("full")
    void aLeftoverProcessThatNeverStopsChangingTheResultFailsTheTask() {
        assertThatThrownBy(() -> bash("(for i in $(seq 9999); do echo $i; sleep 0.2; done) &"))
                .hasMessageContaining("still changing the result");
    }

    @ParameterizedTest
    @ValueSource(strings = {"while sleep 0.2; do date; done &", "true | sleep 600 &"})
    void aProcessThatOnlyLogsOrOnlyHasAPipeIsADaemon(String daemon) throws Exception {
        resultRegex = "loss=(\\S+)";
        assertThat(bash("read -r _; echo loss=0.25; " + daemon)).isEqualTo(0.25);
        assertThat(warnings()).singleElement().asString().contains("kept its output open");
    }
}
