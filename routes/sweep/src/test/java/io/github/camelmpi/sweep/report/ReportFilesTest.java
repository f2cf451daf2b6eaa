package io.github.camelmpi.sweep.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.goal.Standings;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFilesTest {

    private static final SearchSpace SPACE =
            SearchSpace.builder().uniform("x", -1, 1).build();

    @TempDir
    Path folder;

    @Test
    void theTableHasALinePerTrialAndAColumnPerField() throws IOException {
        write(
                SPACE,
                Direction.MINIMIZE,
                List.of(
                        trial(0, Map.of("x", -0.5), 2, Map.of("curve", new double[] {3, 2}), ""),
                        trial(1, Map.of("x", 0.25), Double.NaN, Map.of("epochs", 3), "it broke,\nbadly")));

        assertThat(folder.resolve("trials.csv")).hasContent("""
                trial,status,loss,duration_ms,book_time,refresh_time,rank,error,params_x,result_curve,result_epochs
                0,ok,2.0,750.000,1970-01-01T00:00:00.000000Z,1970-01-01T00:00:00.750000Z,0,,-0.5,"[3.0,2.0]",
                1,failed,,750.000,1970-01-01T00:00:01.000000Z,1970-01-01T00:00:01.750000Z,1,"it broke, badly",0.25,,3
                """);
    }

    @Test
    void theBestKeepsItsSignWhenMaximising() throws IOException {
        write(SPACE, Direction.MAXIMIZE, withLosses(0.5, Double.NaN, 0.75, 0.75));

        assertThat(folder.resolve("best.json"))
                .hasContent(
                        "{\"trial\":2,\"loss\":0.75,\"parameters\":{\"x\":0.0},\"result\":{},\"dir\":\"trials/2\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1      | '=1+1
            @SUM(A1)  | '@SUM(A1)
            -O2       | '-O2
            +A1       | '+A1
            `\t=1`    | `' =1`
            a;=1+1    | a;'=1+1
            -1.5e3    | -1.5e3
            a=b       | a=b
            """)
    void noTextCellIsAFormula(String text, String cell) throws IOException {
        write(
                SearchSpace.builder().categorical("c", text).build(),
                Direction.MINIMIZE,
                List.of(trial(0, Map.of("c", text), Double.NaN, Map.of("note", text), text)));

        try (Reader csv = Files.newBufferedReader(folder.resolve("trials.csv"))) {
            CSVRecord row = CSVFormat.RFC4180.parse(csv).getRecords().get(1);
            assertThat(row.toList().subList(7, 10)).containsExactly(cell, cell, cell);
        }
    }

    @Test
    void usersTextStaysTextInTheReport() throws IOException {
        String text = "\"><script>{}";
        SearchSpace space = SearchSpace.builder().categorical(text, text).build();
        List<Trial> trials = List.of(
                trial(0, Map.of(text, text), 1, Map.of(text, text), ""),
                trial(1, Map.of(text, text), Double.NaN, Map.of(), text));

        ReportFiles.write(folder, snapshot(text, space, Direction.MINIMIZE, trials));

        assertThat(report()).contains("&quot;&gt;&lt;script&gt;{}").doesNotContain("<script", "src=", "href=");
    }

    @Test
    void importanceFollowsEachParametersEffect() {
        SearchSpace space = SearchSpace.builder()
                .uniform("strong", 0, 1)
                .uniform("idle", 0, 1)
                .bool("weak")
                .build();
        Random random = new Random(1);
        List<Trial> trials = IntStream.range(0, 200)
                .mapToObj(number -> {
                    Point point = space.sample(random);
                    double loss = point.number("strong") + (point.get("weak").equals(true) ? 0.3 : 0);
                    return trial(number, point.values(), number == 7 ? 1e30 : loss, Map.of(), "");
                })
                .toList();

        // The variances are 1/12, 0 and 0.3²/4.
        assertThat(Importance.of(space, trials, Trial::loss).orElseThrow())
                .containsExactly(new double[] {0.79, 0, 0.21}, within(0.08));
    }

    @Test
    void aBestValueOnABoundDrawsAWarning() throws IOException {
        write(SPACE, Direction.MINIMIZE, List.of(trial(0, Map.of("x", 0.999), 1, Map.of(), "")));
        assertThat(report()).contains("The best x, 0.999, lies on its upper bound");
        write(SPACE, Direction.MINIMIZE, List.of(trial(0, Map.of("x", 0.9), 1, Map.of(), "")));
        assertThat(report()).doesNotContain("lies on its");
    }

    @ParameterizedTest
    @CsvSource({
        "true, 0.1 0.12 0.2 0.3 0.5 0.6 1e12 1e30, 0.6",
        "true, -5 -4 -4.5 -3 900 4000, -3",
        "false, 0.97 0.96 0.98 0.95 0.975 0.1 0.11, 0.95",
        "true, 1e-6 1e-4 0.01 1 100, 100"
    })
    void outliersAreLeftOffTheAxis(boolean lowIsGood, String losses, double worstShown) {
        double[] values =
                Stream.of(losses.split(" ")).mapToDouble(Double::parseDouble).toArray();
        assertThat(ChartAxis.losses(values, lowIsGood).position(worstShown)).isCloseTo(lowIsGood ? 1 : 0, within(1e-9));
    }

    @Test
    void controlCharactersAreSpelledOut() throws IOException {
        String text = "\033[2Jred\0";
        write(SPACE, Direction.MINIMIZE, List.of(trial(0, Map.of("x", 0.0), Double.NaN, Map.of(text, text), text)));

        for (String file : List.of("trials.csv", "report.html")) {
            assertThat(folder.resolve(file))
                    .content()
                    .contains("\\x1b[2Jred\\x00")
                    .doesNotContain("\033", "\0");
        }
    }

    @Test
    void failuresOfOneCauseAreListedOnce() throws IOException {
        write(
                SPACE,
                Direction.MINIMIZE,
                IntStream.range(0, 50)
                        .mapToObj(i -> trial(
                                i, Map.of("x", 0.0), Double.NaN, Map.of(), i < 2 ? "no data" : "diverged at step " + i))
                        .toList());

        assertThat(report()).containsSubsequence("48 ×</b> diverged at step 2", "2 ×</b> no data");
        assertThat(folder.resolve("best.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "5 5 5",
                "-3 -2",
                "1e-300 1e300",
                "-1.7e308 1.7e308",
                "4.9e-324 0",
                "1 1.0000000000000002",
                "1e308"
            })
    void anyLossesCanBeDrawn(String losses) throws IOException {
        for (Direction direction : Direction.values()) {
            write(
                    SPACE,
                    direction,
                    withLosses(Arrays.stream(losses.split(" "))
                            .mapToDouble(Double::parseDouble)
                            .toArray()));

            assertThat(report()).contains("class=\"best\"").doesNotContain("NaN", "Infinity");
        }
    }

    @Test
    void aWildLossDoesNotFlattenTheOthers() {
        double[] losses = new SplittableRandom(1).doubles(100, -1, 1).toArray();
        losses[7] = 1e9;

        ChartAxis scale = ChartAxis.losses(losses, true);

        assertThat(scale.high()).isBetween(0.9, 10.0);
        assertThat(scale.shows(Arrays.stream(losses).min().orElseThrow())).isTrue();
    }

    @Test
    void theReportOfTenThousandTrialsStaysSmall() throws IOException {
        write(
                SPACE,
                Direction.MINIMIZE,
                withLosses(new SplittableRandom(1).doubles(10_000).toArray()));

        assertThat(report()).contains("10,000", "Loss history", "Timeline").hasSizeLessThan(500_000);
    }

    private static List<Trial> withLosses(double... losses) {
        return IntStream.range(0, losses.length)
                .mapToObj(i -> trial(i, Map.of("x", 0.0), losses[i], Map.of(), ""))
                .toList();
    }

    private static Trial trial(
            int number, Map<String, Object> parameters, double loss, Map<String, Object> result, String error) {
        Instant start = Instant.ofEpochSecond(number);
        Trial.Status status = Double.isNaN(loss) ? Trial.Status.FAILED : Trial.Status.OK;
        return new Trial(number, parameters, status, loss, result, error, number % 2, start, start.plusMillis(750));
    }

    private void write(SearchSpace space, Direction direction, List<Trial> trials) throws IOException {
        ReportFiles.write(folder, snapshot("score", space, direction, trials));
    }

    private static SweepSnapshot snapshot(String name, SearchSpace space, Direction direction, List<Trial> trials) {
        Standings standings = new Standings(Goals.of(direction));
        trials.forEach(trial -> standings.add(trial, trial));
        return new SweepSnapshot(
                name, space, Goals.of(direction), name, 1, "running", standings.findings(false, Map.of()));
    }

    private String report() throws IOException {
        return Files.readString(folder.resolve("report.html"));
    }
}
