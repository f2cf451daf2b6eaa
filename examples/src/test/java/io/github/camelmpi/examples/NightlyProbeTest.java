package io.github.camelmpi.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightlyProbeTest {

    private static final String READ_BACK = "import h5py, sys; file = h5py.File(sys.argv[1]);"
            + " print(*file['electrodes/default/scaling_factors'].shape, file['electrodes/contact0/position'][0])";

    @TempDir
    Path runs;

    @Test
    @Tag("full")
    void aScheduledRunExportsTheWeightsOfTheBestProbe() throws Exception {
        run(
                "../../bin/camel-mpi",
                "run",
                "nightly.yaml",
                "--config=nightly.properties",
                "--once",
                "--ranks=2",
                "-pschedule=* * * * * ?",
                "-pout=" + runs);

        JsonNode manifest =
                new ObjectMapper().readTree(runs.resolve("latest/manifest.json").toFile());
        String[] read = run(
                        Commands.PYTHON,
                        "-c",
                        READ_BACK,
                        runs.resolve("latest/weights.h5").toString())
                .strip()
                .split(" ");
        assertThat(manifest.at("/sweep/trials").asInt()).isEqualTo(24);
        assertThat(read).startsWith("6", "5");
        assertThat(Double.parseDouble(read[2]))
                .isEqualTo(manifest.at("/sweep/best/parameters/x").asDouble());
    }

    private String run(String... command) throws Exception {
        Path log = runs.resolve("log");
        return Commands.run("nightly-probe", log, command);
    }
}
