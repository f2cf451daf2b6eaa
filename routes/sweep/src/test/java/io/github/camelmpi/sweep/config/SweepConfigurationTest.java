package io.github.camelmpi.sweep.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepConfigurationTest {

    private static final String ONE_PARAMETER = "hyperparameter:\n  x: {domain: uniform, data: [0, 1], frequency: 3}\n";

    @TempDir
    Path folder;

    @Test
    void everyKeyIsRead() {
        SweepConfiguration read = SweepConfiguration.parse("""
                hyperparameter:
                  rate:  {domain: loguniform, data: [1e-5, 1], type: float}
                  depth: {domain: normal, data: [1, 12], type: int, frequency: 4}
                  bias:  {domain: categorical, data: [False, True], type: bool}
                solver: randomsearch
                max_iterations: 7
                seed: 42
                maximize: true
                time_budget: 1h30m
                timeout: 20 s
                target_loss: 0.99
                try_first:
                  - {rate: 1e-3, depth: 2, bias: true}
                """);

        assertThat(read.space())
                .isEqualTo(SearchSpace.builder()
                        .logUniform("rate", 1e-5, 1)
                        .normalInt("depth", 1, 12)
                        .frequency(4)
                        .bool("bias")
                        .build());
        assertThat(read.solver()).isEqualTo("random");
        assertThat(read.budget()).isEqualTo(7);
        assertThat(read.seed()).contains(42L);
        assertThat(read.direction()).isEqualTo(Direction.MAXIMIZE);
        assertThat(read.timeBudget()).contains(Duration.ofMinutes(90));
        assertThat(read.timeout()).contains(Duration.ofSeconds(20));
        assertThat(read.targetLoss()).contains(0.99);
        assertThat(read.firstPoints())
                .extracting(Point::values)
                .containsExactly(Map.of("rate", 0.001, "depth", 2L, "bias", true));
        assertThat(read.notices()).singleElement().asString().contains("ignoring the frequency of depth");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'solver_plugin': {'max_iterations': '5', 'use_plugin': 'randomsearch', 'output_dir': 'C:\\\\out'}, 'custom': {'data': 'a.npy'}",
                "'solver': {'max_iterations': 5}, 'custom': {'use_solver': 'randomsearch', 'data': [1]}"
            })
    void olderLayoutsLoadAndSayWhatTheyIgnore(String settings) {
        SweepConfiguration read = SweepConfiguration.parse(("{'hyperparameter': {\n\t'width': {'domain': 'uniform',"
                        + " 'data': '[2,64,3]', 'type': 'int'},\n\t'norm':{'domain':'categorical','data':'[l1, l2]',"
                        + "'type':'str'}},\n'settings': {" + settings + "}}")
                .replace('\'', '"'));

        assertThat(read.space())
                .isEqualTo(SearchSpace.builder()
                        .uniformInt("width", 2, 64)
                        .frequency(3)
                        .categorical("norm", "l1", "l2")
                        .build());
        assertThat(read.solver()).isEqualTo("random");
        assertThat(read.budget()).isEqualTo(5);
        assertThat(read.notice().orElseThrow()).contains("ignoring", "settings.custom.data");
    }

    @Test
    void hyppopysOwnFilesLoadUnchanged() {
        String data = System.getenv("CAMEL_MPI_TEST_DATA");
        assumeTrue(data != null, "needs CAMEL_MPI_TEST_DATA");

        SweepConfiguration forest = SweepConfiguration.read(Path.of(data, "sweep-configs/iris_rf_config.json"));
        SweepConfiguration vectors = SweepConfiguration.read(Path.of(data, "sweep-configs/iris_svc_config.json"));

        assertThat(forest.space().size()).isEqualTo(498 * 2 * 48);
        assertThat(forest.solver()).isEqualTo("pso");
        assertThat(forest.budget()).isEqualTo(3);
        assertThat(vectors.space().names()).containsExactly("C", "gamma", "kernel");
    }

    @Test
    void choicesStayAsTheyWereTypedAndAnchorsWork() {
        SweepConfiguration read = SweepConfiguration.parse("""
                hyperparameter:
                  tag:   &tag {domain: categorical, data: [no, 1.10, 007, null], type: str}
                  again: *tag
                  size:  {<<: *tag, data: [8, 16], type: int}
                  guess: {domain: categorical, data: [1e-3, 2]}
                  mixed: {domain: categorical, data: [1.10, auto]}
                """);

        assertThat(read.space())
                .isEqualTo(SearchSpace.builder()
                        .categorical("tag", "no", "1.10", "007", "null")
                        .categorical("again", "no", "1.10", "007", "null")
                        .categorical("size", 8, 16)
                        .categorical("guess", 0.001, 2.0)
                        .categorical("mixed", 1.1, "auto")
                        .build());
    }

    @Test
    void aGridRunsWholeUnlessTrialsCutsIt() {
        SweepConfiguration grid = SweepConfiguration.parse(ONE_PARAMETER + "solver: gridsearch\nmax_iterations: 2");

        assertThat(grid.budget()).isEqualTo(SweepConfiguration.UNLIMITED);
        assertThat(grid.toBuilder().trials(2).build().budget()).isEqualTo(2);
    }

    @Test
    void theDefaultBudgetGivesWayToATimeBudget() {
        assertThat(SweepConfiguration.parse(ONE_PARAMETER).budget()).isEqualTo(100);
        assertThat(SweepConfiguration.parse(ONE_PARAMETER + "time_budget: 5m").budget())
                .isEqualTo(SweepConfiguration.UNLIMITED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '  y: {domain: loguniform, data: [0, 1]}'      | parameter y: a loguniform domain must stay above 0
            '  y: {domain: uniform, data: [2, 1]}'         | parameter y: the bounds [2, 1] are reversed
            '  y: {domain: categorical, data: []}'         | parameter y: the list of choices is empty
            '  y: {domain: unifrom, data: [0, 1]}'         | did you mean "uniform"
            '  y: {domain: uniform, dta: [0, 1]}'          | parameter y: unknown key "dta"; did you mean "data"
            '  y: {domain: uniform}'                       | parameter y: data is missing
            '  y: {domain: uniform, data: 3}'              | parameter y: data is "3", expected a list
            '  y: {domain: uniform, data: [[1], [2]]}'     | parameter y: data element 1 is a list
            '  x: {domain: uniform, data: [0, 2]}'         | x is given twice
            '  y: {domain: uniform, data: [0, 1}'          | flow sequence
            'solver: rnadom'                               | did you mean "random"
            'max_iteration: 5'                             | did you mean "max_iterations"
            'max_iterations: 0'                            | expected 1 or more
            'max_iterations: 2.5'                          | expected a whole number
            'max_iterations: 1.000'                        | expected a whole number, without a point
            'timeout: 30'                                  | expected a time such as 30s
            'maximize: perhaps'                            | expected true or false
            'try_first: [{x: 7}]'                          | parameter x: 7 is outside its bounds
            'settings: {solver: {max_iter: 3}}'            | did you mean "max_iterations"
            """)
    void aMistakeIsRefusedWithItsLine(String line, String reason) {
        assertThatThrownBy(() -> SweepConfiguration.parse(ONE_PARAMETER + line))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("line 3: ", reason);
    }

    @ParameterizedTest
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource(delimiter = '|', textBlock = """
            '  y: &y {<<: *y}'                                     | the alias *y is part of the value
            '  y: &y {domain: categorical, data: [{<<: [*y]}]}'    | the alias *y is part of the value
            '  y: {domain: categorical, data: &d [1, *d]}'         | the alias *d is part of the value
            '  y: {domain: categorical, data: "&d [*d]"}'          | expected a list
            '  y: {domain: categorical, data: *d}'                 | the alias *d has no anchor
            '  y: {<<: {domain: uniform}, data: [0, 1], data: [2, 3]}' | data is given twice
            '  y: {<<: [1], domain: uniform, data: [0, 1]}'        | mapping
            '  y: {domain: categorical, data: [a,\u00A0b]}'        | an invisible no-break space
            '  y: {domain: categorical, data: "[a,\u00A0b]"}'      | an invisible no-break space
            '  y:\u00A0{domain: categorical, data: [a]}'           | a no-break space follows a colon
            '  y: {domain: categorical, data: [null], type: int}'  | without a type, each choice keeps its own
            '  y: {domain: categorical, data: [!env HOME]}'        | the tag !env has no meaning
            '  y: {domain: categorical, data: [a, 1e999]}'         | within the range of a 64-bit float
            '  y: {domain: categorical, data: [[1]], type: int}'   | data element 1 is a list
            """)
    void yamlThatHasNoPlainMeaningIsRefusedWithItsLine(String line, String reason) {
        aMistakeIsRefusedWithItsLine(line, reason);
    }

    @ParameterizedTest
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource(delimiter = '|', textBlock = """
            [*a, *a, *a]   | aliases repeat more than 3 MB
            {<<: [*a, *a]} | aliases repeat more than 3 MB
            [*a]           | nest more than 50 deep
            """)
    void aliasesThatMultiplyOrDeepenTheTextAreRefused(String level, String reason) {
        StringBuilder data = new StringBuilder("&a0 {k: v}");
        for (int i = 1; i < 1000; i++) {
            data.append(", &a").append(i).append(' ').append(level.replace("*a", "*a" + (i - 1)));
        }

        aMistakeIsRefusedWithItsLine("  y: {domain: categorical, data: [" + data + "]}", reason);
    }

    @Test
    void aThirdBoundIsRefusedUnlessItSizesAGrid() {
        String slip = "hyperparameter: {n: {domain: uniform, data: [1, 1,200]}}\n";
        SweepConfiguration random = SweepConfiguration.parse(slip.replace("1,200", "9, 5") + "solver: random");

        assertThatThrownBy(SweepConfiguration.parse(slip + "solver: random")::check)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("line 1: parameter n: the third element of data, 200, would be a grid's size");
        assertThatThrownBy(random::check).hasMessageContaining("the solver is not grid");
        SweepConfiguration grid = random.toBuilder().solver("grid").build();
        grid.check();
        assertThat(grid.space().gridSize()).isEqualTo(5);
        assertThat(grid.notices()).isEmpty();
        SweepConfiguration.parse(slip + "settings: {solver: {max_iterations: 5}}")
                .check();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tpe  | {domain: uniform, data: [0, 1], frequency: 3}      | ignoring the frequency of x
            tpe  | {domain: uniform, data: "[0, 1, 3]"}               | ignoring the frequency of x
            grid | {domain: categorical, data: [a, b], frequency: 3}  | ignoring frequency
            grid | {domain: uniform, data: [0, 1, 5], frequency: 3}   | 5, is ignored, since there is a frequency
            grid | {domain: uniform, data: [1, 1, 200]}               | 200, is ignored, since the bounds are equal
            grid | {domain: uniform, data: [1, 10,500]}               | 10,500 is read as two values
            tpe  | {domain: categorical, data: [500, 1,200]}          | 1,200 is read as two values
            tpe  | {domain: uniform, data: [1, 2.048], type: int}     | the point in 2.048 is a decimal point
            tpe  | {domain: categorical, data: [a, b, a]}             | listed twice counts once
            tpe  | {domain: categorical, data: [None, 1_000, "2_0"]}  | as text: None, 1_000;
            tpe  | {domain: categorical, data: [010, no, 12:30, a]}   | as text: 010, no, 12:30;
            tpe  | {domain: categorical, data: [1 2 3, −0.5, (64, 8)]} | as text: 1 2 3, −0.5, (64;
            """)
    void whatHasNoEffectOrMayBeASlipDrawsANotice(String solver, String parameter, String notice) {
        SweepConfiguration read =
                SweepConfiguration.parse("solver: " + solver + "\nhyperparameter: {x: " + parameter + "}");

        read.check();
        assertThat(read.notices()).singleElement().asString().contains(notice);
    }

    @Test
    void aBudgetThatOverridesOtherKeysDrawsANotice() {
        SweepConfiguration grid = SweepConfiguration.parse(
                ONE_PARAMETER + "solver: grid\nmax_iterations: 2\ntry_first: [{x: 0.1}, {x: 0.2}]");

        assertThat(grid.notices()).singleElement().asString().contains("ignoring max_iterations");
        assertThat(grid.toBuilder().trials(1).build().notices())
                .singleElement()
                .asString()
                .contains("only 1 of the 2");
    }

    @Test
    void twoSolversContradictEachOther() {
        assertThatThrownBy(() -> SweepConfiguration.parse(
                        ONE_PARAMETER + "solver: grid\nsettings: {custom: {use_solver: random}}"))
                .hasMessageContaining("settings.custom.use_solver is random, but line 3 says grid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileFromWindowsReadsTheSame(String charset) throws IOException {
        String text = ONE_PARAMETER.replace("x:", "σ:");
        Path file = Files.writeString(
                folder.resolve("space.yaml"), "\uFEFF" + text.replace("\n", "\r\n"), Charset.forName(charset));

        assertThat(SweepConfiguration.read(file).space())
                .isEqualTo(SweepConfiguration.parse(text).space());
    }

    @Test
    void aFileInWindows1252ReadsTheSame() throws IOException {
        String text = ONE_PARAMETER.replace("x:", "größe:");
        Path file = Files.writeString(folder.resolve("space.yaml"), text, Charset.forName("windows-1252"));

        assertThat(SweepConfiguration.read(file).space())
                .isEqualTo(SweepConfiguration.parse(text).space());
    }

    @Test
    void aFileThatCannotBeReadIsNamed() throws IOException {
        Path unmarked = Files.writeString(folder.resolve("wide.yaml"), ONE_PARAMETER, StandardCharsets.UTF_16LE);
        Path empty = Files.createFile(folder.resolve("empty.yaml"));

        assertThatThrownBy(() -> SweepConfiguration.read(unmarked)).hasMessageContainingAll("wide.yaml", "UTF-8");
        assertThatThrownBy(() -> SweepConfiguration.read(empty)).hasMessageContaining("empty.yaml is empty");
        assertThatThrownBy(() -> SweepConfiguration.read(folder.resolve("gone.yaml")))
                .hasMessageContaining("gone.yaml: there is no such file");
    }
}
