package io.github.camelmpi.examples.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.examples.Commands;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuningTest {

    private static final String SQUARED_ERROR = """
            import sys, h5py, numpy as np
            f = h5py.File(sys.argv[1])
            points = np.stack(np.meshgrid(*[np.linspace(-1, 1, 7)] * 2), -1).reshape(-1, 2)
            output = np.tanh(points @ f["hidden/weight"][:].T + f["hidden/bias"][:]) @ f["output/weight"][:]
            print(np.mean((output - np.sin(2 * points[:, 0]) * points[:, 1]) ** 2))
            """;

    @Test
    void theExportedTensorsGiveTheWinnersLossInNumPy(@TempDir Path out) throws Exception {
        Path file = Tuning.run(out).path();

        Process python = new ProcessBuilder(Commands.PYTHON, "-c", SQUARED_ERROR, file.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(printed).isZero();
        double best = new ObjectMapper()
                .readTree(out.resolve("best.json").toFile())
                .get("loss")
                .asDouble();
        assertThat(Double.parseDouble(printed)).isCloseTo(best, withinPercentage(1e-7));
        assertThat(best).as("the loss, where predicting 0 gives 0.26").isLessThan(0.05);
    }
}
