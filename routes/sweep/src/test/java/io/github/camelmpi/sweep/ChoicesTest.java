package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import io.github.camelmpi.testing.Scripted;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChoicesTest {

    @TempDir
    Path out;

    private final List<Object> received = Collections.synchronizedList(new ArrayList<>());
    private final CamelContext context = new DefaultCamelContext();

    @BeforeEach
    void start() {
        Scripted.does((point, task) -> received.add(point.get("c")) ? -Scripted.trial(task) : null);
        context.addComponent("mpi", Scripted.onRanks(1));
        context.start();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    /** The data; what Java gets; and what files show. */
    static Stream<Arguments> choices() {
        return Stream.of(
                arguments("[null, 3, 10]", Arrays.asList(null, 3L, 10L), "[null,3,10]"),
                arguments("[sqrt, 0.5, False]", List.of("sqrt", 0.5, false), "[\"sqrt\",0.5,false]"),
                arguments("[3, '3', ~, 'null']", Arrays.asList(3L, "3", null, "null"), "[3,\"3\",null,\"null\"]"),
                arguments("[3.9, 3.10]", List.of(3.9, 3.1), "[3.9,3.10]"),
                arguments("[3.9, 3.10], type: float", List.of(3.9, 3.1), "[3.9,3.10]"),
                arguments("[1, 2], type: float", List.of(1.0, 2.0), "[1.0,2.0]"),
                arguments("[3.1, 3.10]", List.of(new BigDecimal("3.1"), new BigDecimal("3.10")), "[3.1,3.10]"),
                arguments("[1e-3, 2, .5, 7.]", List.of(0.001, 2.0, 0.5, 7.0), "[0.001,2,0.5,7.0]"),
                arguments("[1, 1.0]", List.of(1L, 1.0), "[1,1.0]"),
                arguments("[-1, +1]", List.of(-1L, 1L), "[-1,1]"),
                arguments(
                        "[0.1234567890123456789012]", List.of(0.1234567890123456789012), "[0.1234567890123456789012]"),
                arguments(
                        "[9007199254740993, 18446744073709551616, 0.1234567890123456789012]",
                        List.of(9007199254740993L, BigInteger.TWO.pow(64), new BigDecimal("0.1234567890123456789012")),
                        "[9007199254740993,18446744073709551616,0.1234567890123456789012]"),
                arguments(
                        "[010, 1_000, no, 12:30, 2030-01-31, !!str 5, !!float 5]",
                        List.of("010", "1_000", "no", "12:30", "2030-01-31", "5", 5.0),
                        "[\"010\",\"1_000\",\"no\",\"12:30\",\"2030-01-31\",\"5\",5.0]"),
                arguments(
                        "[[64], [64, 32], []]",
                        List.of(List.of(64L), List.of(64L, 32L), List.of()),
                        "[[64],[64,32],[]]"),
                arguments(
                        "[{drop: 0.10}, {0: [on]}]",
                        List.of(Map.of("drop", 0.1), Map.of("0", List.of("on"))),
                        "[{\"drop\":0.10},{\"0\":[\"on\"]}]"));
    }

    @ParameterizedTest
    @MethodSource("choices")
    void eachChoiceKeepsItsTypeAndDigitsThroughResumes(String data, List<?> values, String written) throws IOException {
        sweep("trials=1", configuration(data));
        SweepResult whole = sweep("solver=grid", configuration(data));
        SweepResult resumed = sweep("solver=grid", configuration(data));

        assertThat(received).isEqualTo(values);
        assertThat(choices(whole)).isEqualTo(values);
        assertThat(resumed).isEqualTo(whole);
        List<String> journalled = Files.readAllLines(out.resolve("journal.jsonl")).stream()
                .filter(line -> line.contains("\"finished\""))
                .map(line -> line.replaceAll(".*\"c\":(.*)},\"result\".*", "$1"))
                .toList();
        assertThat("[" + String.join(",", journalled) + "]").isEqualTo(written);
        assertThat(out.resolve("best.json")).content().contains("{\"c\":" + journalled.get(values.size() - 1) + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "random", "quasirandom", "tpe", "pso", "cmaes", "gp"})
    void everySolverTriesEveryKindOfChoiceAfterThePointsGivenFirst(String solver) {
        String configuration = configuration("[null, 3, '3', [1, 2], {a: 1, b: 2}, 0.10]")
                + "try_first: [{c: '3'}, {c: {b: 2, a: 1}}, {c: null}]";

        List<Object> tried = choices(sweep("solver=" + solver, configuration));

        assertThat(JsonValues.text(tried.subList(0, 3))).isEqualTo("[\"3\",{\"a\":1,\"b\":2},null]");
        assertThat(tried.subList(3, tried.size())).containsExactlyInAnyOrder(3L, List.of(1L, 2L), 0.1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [null, 3, 1e-3]          | str [null, 3, 1e-3]              | "null" | 1e-3 | ["null","1e-3","3"]
            [True, 1e-3, 2]          | str [true, 0.001, 2]             | "true" | 2    | ["true","2","0.001"]
            [-1, 0, +1]              | str [-1, 0, +1]                  | "-1"   | +1   | ["-1","+1","0"]
            [3.1, 3.9, 3.10, 4]      | float [3.1, 3.9, 4]              | 3.1    | 4    | [3.1,4.0,3.9]
            [1, 9000000000000000000] | float [1, 9.0E18]                | 1.0    | 1    | [1.0,9.0E18]
            """)
    void aSweepOfFormatOneGoesOnWithTheChoicesThatItBeganWith(
            String data, String described, String stored, String first, String all) throws IOException {
        String journal = """
                {"entry":"sweep","format":1,"direction":"minimize","space":{"c":"categorical %s"}}
                {"entry":"finished","trial":0,"status":"ok","loss":1.0,"parameters":{"c":%s},"result":{},"rank":0,\
                "start":"2026-12-25T02:00:01Z","end":"2026-12-25T02:00:02Z"}
                """.formatted(described, stored);
        Files.writeString(out.resolve("journal.jsonl"), journal);

        SweepResult result = sweep("solver=grid", configuration(data) + "try_first: [{c: " + first + "}]");

        assertThat(JsonValues.text(choices(result))).isEqualTo(all);
        assertThat(received)
                .isEqualTo(choices(result).subList(1, result.trials().size()));
        assertThat(out.resolve("journal.jsonl")).content().startsWith(journal);
    }

    private static String configuration(String data) {
        return "solver: grid\nhyperparameter: {c: {domain: categorical, data: " + data + "}}\n";
    }

    private SweepResult sweep(String options, String configuration) {
        return context.createProducerTemplate()
                .requestBody(
                        "mpi-sweep:score?out=" + out + "&" + options,
                        SweepConfiguration.parse(configuration),
                        SweepResult.class);
    }

    private static List<Object> choices(SweepResult result) {
        return result.trials().stream()
                .map(Trial::parameters)
                .map(parameters -> parameters.get("c"))
                .toList();
    }
}
