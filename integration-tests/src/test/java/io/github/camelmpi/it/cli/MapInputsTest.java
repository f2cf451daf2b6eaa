package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code map} over a table, and over lines of plain text. */
class MapInputsTest {

    @TempDir
    Path folder;

    @Test
    void columnsArriveAsWrittenAndTheExitStatusAloneDecides() throws Exception {
        Files.writeString(
                folder.resolve("cases.csv"), "to print;status\r\n007;0\r\n3.10;0\r\n;0\r\n$(id) {status};0\r\n1;3\r\n");
        Files.writeString(folder.resolve("case.sh"), "printf '%s' \"$1\"; exit $2");

        Invocation map = Invocation.shell(
                        folder, "$CLI map --ranks 2 --input cases.csv -- sh case.sh '{to print}' {status}")
                .exitsWith(1);

        assertThat(map.out().lines())
                .hasSize(5)
                .startsWith(
                        "{\"index\":0,\"result\":\"007\"}",
                        "{\"index\":1,\"result\":3.10}",
                        "{\"index\":2,\"result\":null}",
                        "{\"index\":3,\"result\":\"$(id) {status}\"}");
        assertThat(map.out()).contains("{\"index\":4,\"error\":", "exited with status 3");
    }

    @Test
    void aLineTakesThePlaceOfBracesOrElseComesLast() throws Exception {
        Files.writeString(folder.resolve("files"), "a b\n[1]\n");

        Invocation.shell(
                        folder,
                        "$CLI map --ranks 1 --lines -- touch <files && $CLI map --ranks 1 --lines --input files -- cp {} {}.bak")
                .exitsWith(0);

        assertThat(folder.toFile().list()).contains("a b", "a b.bak", "[1]", "[1].bak");
    }

    @Test
    void eitherRuleForResultsCanBeChosen() throws Exception {
        assertThat(Invocation.shell(folder, "echo done | $CLI map --ranks 1 --lines --result json -- echo")
                        .exitsWith(1)
                        .out())
                .contains("not JSON");
        assertThat(Invocation.shell(folder, "echo 1 | $CLI map --ranks 1 --result text -- echo done")
                        .exitsWith(0)
                        .out())
                .isEqualTo("{\"index\":0,\"result\":\"done\"}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {seed} {Dose}         | {Dose} names no column; did you mean {dose}?
            {seed} {learning_rate} | did you mean {learning rate}?
            {seed} "{Learning rat}" | did you mean {learning rate}?
            {seed} {dose:03d}     | did you mean {dose}?
            {x}                   | the columns are "seed", "dose", "learning rate"
            """)
    void aNameThatMissesItsColumnIsRefusedBeforeAnythingRuns(String arguments, String words) throws Exception {
        Files.writeString(folder.resolve("cases.csv"), "seed,dose,learning rate\n1,2,3\n");

        Invocation map = Invocation.shell(folder, "$CLI map --input cases.csv -- touch ran " + arguments)
                .exitsWith(2);

        assertThat(map.err()).contains(words);
        assertThat(folder.resolve("ran")).doesNotExist();
    }
}
