package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.UnknownPlaceholders;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceholdersTest extends ProgramFixture {

    private Object argument(Object input) throws Exception {
        return run(program(false, "printf", "\"%s\"", "{x}"), input);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-0.0005 | -0.0005",
                "-5e-4 | -0.0005",
                "0.1234567890123456789012 | 0.1234567890123456789012",
                "3.10 | 3.10",
                "3.0 | 3",
                "-0.0 | -0.0",
                "-1.5E21 | -1500000000000000000000",
                "1e999999999 | 1e999999999",
                "[-5.0E-4, [1e2, 3.0]] | [-0.0005,[100.0,3.0]]",
                "null | null"
            })
    void aNumberInJsonReachesItsArgumentWithEveryDigitAndNoExponent(String json, String argument) throws Exception {
        assertThat(argument("{\"x\": " + json + "}")).isEqualTo(argument);
    }

    @Test
    void soDoesANumberInAMap() throws Exception {
        assertThat(argument(Map.of("x", -0.0005))).isEqualTo("-0.0005");
        assertThat(argument(Map.of("x", new float[] {-0.0005f}))).isEqualTo("[-0.0005]");
        assertThat(argument(Map.of("x", 2e23))).isEqualTo("200000000000000000000000");
        assertThat(argument(Map.of("x", new BigDecimal("1.0")))).isEqualTo("1.0");
        assertThat(argument(Map.of("x", new BigDecimal("1e3")))).isEqualTo("1000");
    }

    @Test
    void aTimeIsItsIsoText() throws Exception {
        assertThat(argument(Map.of("x", LocalTime.NOON))).isEqualTo("12:00:00");
    }

    @Test
    void aBigDecimalKeepsItsDigitsOnStandardInput() throws Exception {
        run(program(false, "tee", "input"), List.of(new BigDecimal("3.10"), new BigDecimal("0.00000010")));
        assertThat(folder.resolve("input")).hasContent("[3.10,0.00000010]");
    }

    @Test
    void aMisspeltNameDrawsOneWarningWithTheNearestField() throws Exception {
        Task<Object, Object> task = program(false, "sh", "-c", "echo 1", "out/{csae}.txt", "{size}");
        run(task, Map.of("case", 1, "size", 2));
        run(task, Map.of("case", 2, "size", 2));
        assertThat(warnings()).singleElement().asString().contains("{csae}", "nearest is \"case\"");

        run(task, Map.of("case", 3));
        assertThat(warnings()).last().asString().contains("has {size} in an argument");
    }

    @Test
    void aFieldInAPersistentProgramsArgumentsDrawsAWarning() throws Exception {
        run(program(true, "sh", "-c", "cat", "{x}"), Map.of("x", 1));
        assertThat(warnings()).singleElement().asString().contains("{x}", "reads its input from standard input");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "awk {print} {case} | []",
                "sh -c 'awk \"{print}\" ${HOME} {a,b} {} {1..3}' | []",
                "curl -w %{http_code} | []",
                "sed -n /x/{p} {csae} | [csae]",
                "python3 -c 'for i in range(3): n = i; print(f\"{i} {n}\")' | []",
                "sh -c 'lr={lr} train --seed={seed} >{name}.log' | [lr, seed, name]"
            })
    void otherLanguagesBracesAreNotTakenForPlaceholders(String command, String unknown) {
        assertThat(UnknownPlaceholders.in(CommandLines.split(command), List.of("case", "point")))
                .hasToString(unknown);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "${x} | for a shell's variable, write $x",
                "{x:03d} | only {x}",
                "{x:.3f} | only {x}",
                "{x!r} | only {x}",
                "{ x } | only {x}",
                "${HOME} ${x:-1} {other:03d} |",
                "jq '{ x }' |",
                "{x: .x} |"
            })
    void aFieldInAFormThatMisleadsDrawsOneWarning(String argument, String advice) throws Exception {
        Task<Object, Object> task = program(false, "sh", "-c", "echo 1", argument);
        run(task, Map.of("x", 12));
        run(task, Map.of("x", 13));
        assertThat(warnings()).hasSize(advice == null ? 0 : 1).allMatch(text -> text.contains(advice));
    }
}
