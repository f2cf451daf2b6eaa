package io.github.camelmpi.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightlyModelTest {

    private static final String SAME_AS_THE_WINNER = """
            import h5py, json, numpy as np, sys
            best = json.load(open(sys.argv[1] + '/best.json'))
            file = h5py.File(sys.argv[1] + '/weights.h5')
            saved = np.load(f"{sys.argv[1]}/trials/{file.attrs['trial']}/model.npz")
            assert sorted(file) == sorted(saved)
            assert all(file[name].dtype == 'f4' and np.array_equal(file[name], saved[name]) for name in saved)
            assert dict(file.attrs) == {'trial': best['trial'], 'loss': best['loss'], **best['parameters']}, dict(file.attrs)
            """;

    @TempDir
    Path runs;

    @Test
    void aScheduledRunExportsAndTestsTheWinner() throws Exception {
        Path log = runs.resolve("log");
        Commands.run(
                "nightly-model",
                log,
                "../../bin/camel-mpi",
                "run",
                "nightly.yaml",
                "--config=nightly.properties",
                "--once",
                "--ranks=2",
                "-pschedule=* * * * * ?",
                "-pout=" + runs,
                "-penvironment[PATH]="
                        + Commands.run("", log, Commands.PYTHON, "-c", "import sys; print(sys.prefix)")
                                .strip() + "/bin:" + System.getenv("PATH"));

        Commands.run("", log, Commands.PYTHON, "-c", SAME_AS_THE_WINNER, runs + "/latest");
        JsonNode stage = new ObjectMapper()
                .readTree(runs.resolve("latest/manifest.json").toFile())
                .at("/stages/0");
        assertThat(stage.at("/result/accuracy").asDouble()).isBetween(0.9, 1.0);
        assertThat(stage.findValuesAsText("path")).contains("stages/evaluate/mistakes.csv");
    }
}
