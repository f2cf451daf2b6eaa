package io.github.camelmpi.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonFarmTest {

    @Test
    void theRanksCountThePrimesOfEveryRangeInTheInbox(@TempDir Path folder) throws Exception {
        Path checkout = Path.of(System.getProperty("camelmpi.checkout"));
        Path log = folder.resolve("log");
        Process run = new ProcessBuilder(
                        checkout.resolve("bin/camel-mpi").toString(),
                        "run",
                        "farm.yaml",
                        "--config=farm.properties",
                        "--once",
                        "--ranks=2",
                        "-poutbox=" + folder)
                .directory(checkout.resolve("examples/python-farm").toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(run.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            run.destroy();
        }
        assertThat(new ObjectMapper()
                        .readTree(folder.resolve("ranges.json").toFile())
                        .findValuesAsText("primes"))
                .containsExactly("25", "168", "1229", "9592");
    }
}
