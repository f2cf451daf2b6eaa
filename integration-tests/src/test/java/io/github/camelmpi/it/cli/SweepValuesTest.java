package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepValuesTest {

    @TempDir
    Path folder;

    @Test
    void aProgramGetsEachChoiceAsItWasWritten() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), """
                solver: grid
                hyperparameter:
                  c:     {domain: categorical, data: [null, 3, sqrt, 0.50, false, [64, 32], 18446744073709551616]}
                  trial: {domain: categorical, data: [3.10]}
                """);
        Files.writeString(folder.resolve("note.sh"), "echo \"$1 $2 $(cat)\" >> seen; echo $CAMEL_MPI_TRIAL");

        Invocation sweep = Invocation.shell(
                        folder, "\"$CLI\" sweep space.yaml --out out --ranks 1 -- sh note.sh {c} {trial}")
                .exitsWith(0);

        assertThat(folder.resolve("seen")).hasContent("""
                null 3.10 {"c":null,"trial":3.10}
                3 3.10 {"c":3,"trial":3.10}
                sqrt 3.10 {"c":"sqrt","trial":3.10}
                0.50 3.10 {"c":0.50,"trial":3.10}
                false 3.10 {"c":false,"trial":3.10}
                [64,32] 3.10 {"c":[64,32],"trial":3.10}
                18446744073709551616 3.10 {"c":18446744073709551616,"trial":3.10}
                """);
        assertThat(sweep.out()).contains("\"parameters\":{\"c\":null,\"trial\":3.10}");
        assertThat(folder.resolve("out/trials.csv"))
                .content()
                .containsSubsequence(",null,3.10\n", ",0.50,3.10\n", ",\"[64,32]\",3.10\n");
        assertThat(sweep.err()).contains("the parameter trial hides the sweep's own {trial}", "$CAMEL_MPI_TRIAL");
    }

    @Test
    void resultsThatOutgrowTheHeapStayOnDisk() throws Exception {
        sweepAndExtend(250, "48m");
    }

    @Test
    @Tag("full")
    void fifteenHundredLargeResultsFitAHostOf256Megabytes() throws Exception {
        sweepAndExtend(1500, "256m");
    }

    private void sweepAndExtend(int trials, String heap) throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1]}}");
        Files.writeString(folder.resolve("curve.sh"), """
                curve=$(seq -s , -f %g.5 10000)
                while read -r point; do echo "{\\"loss\\": 1, \\"curve\\": [$curve]}"; done
                """);

        for (int total : new int[] {trials, trials + 5}) {
            Invocation.shell(
                            folder,
                            "CAMEL_MPI_OPTS=-Xmx" + heap + " \"$CLI\" sweep space.yaml --out out --ranks 1"
                                    + " --solver random --persistent --trials " + total + " -- sh curve.sh")
                    .exitsWith(0);

            try (Stream<String> rows = Files.lines(folder.resolve("out/trials.csv"))) {
                assertThat(rows.filter(row -> row.contains(",\"[1.5,2.5,") && row.endsWith(",10000.5]\""))
                                .count())
                        .isEqualTo(total);
            }
        }
    }
}
