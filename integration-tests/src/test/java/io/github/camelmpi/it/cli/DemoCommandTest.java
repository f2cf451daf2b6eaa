package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(15 * 60)
class DemoCommandTest {

    private static final String MIDDLE_OF_THE_CONTACTS = """
            command -p python3 -c 'import h5py, numpy
            electrodes = h5py.File("my out/weights.h5")["electrodes"]
            contacts = [group["position"][:] for group in electrodes.values() if "position" in group]
            print(*electrodes["default/scaling_factors"].shape, numpy.mean(contacts, axis=0)[0])'
            """;

    @TempDir
    Path folder;

    @Test
    void theDemoExportsTheBestProbeResumesAndEndsWithASweepThatWorks() throws Exception {
        Invocation demo = demo("--ranks=2").exitsWith(0);
        Path out = folder.resolve("my out");
        JsonNode best = best(out);
        List<String> trials = Files.readAllLines(out.resolve("trials.csv"));
        assertThat(trials).hasSize(121);
        assertThat(out.resolve("report.html")).isNotEmptyFile();
        // The generated column leans by 19° and -11°.
        assertThat(best.at("/parameters/tiltX").asDouble()).isCloseTo(19, within(10.0));
        assertThat(best.at("/parameters/tiltZ").asDouble()).isCloseTo(-11, within(10.0));
        String[] file = Invocation.shell(folder, MIDDLE_OF_THE_CONTACTS)
                .exitsWith(0)
                .out()
                .strip()
                .split(" ");
        assertThat(demo.out()).contains(file[0] + " × 33", "by auto", "on 2 ranks");
        assertThat(Double.parseDouble(file[2]))
                .isCloseTo(best.at("/parameters/x").asDouble(), within(1e-3));

        Invocation.shell(
                        folder,
                        demo.out().lines().reduce((earlier, later) -> later).orElseThrow())
                .exitsWith(0);
        assertThat(best(out.resolve("first-sweep")).at("/parameters/y").asDouble())
                .isCloseTo(-2, within(0.1));

        Files.delete(out.resolve("weights.h5"));
        demo("--ranks=2").exitsWith(0);
        assertThat(Files.readAllLines(out.resolve("trials.csv"))).isEqualTo(trials);
        assertThat(out.resolve("weights.h5")).isNotEmptyFile();

        Files.write(
                out.resolve("circuit/two.csv"),
                Files.readAllLines(out.resolve("circuit/cells.csv")).subList(0, 3));
        Invocation other =
                demo("--launcher=embedded", "--cells=my out/circuit/two.csv").exitsWith(0);
        assertThat(other.err()).contains("starting afresh");
        assertThat(best(out).get("loss").asDouble()).isBetween(0.9, 2.0);
    }

    @Test
    @Tag("full")
    void theDemoRunsOnTwentyRealCells() throws Exception {
        String data = System.getenv("CAMEL_MPI_TEST_DATA");
        assumeTrue(data != null, "CAMEL_MPI_TEST_DATA is not set");
        List<Path> shapes;
        try (Stream<Path> files = Files.list(Path.of(data, "morphologies"))) {
            shapes = files.filter(file -> file.toString().endsWith(".swc"))
                    .sorted()
                    .toList();
        }
        StringBuilder cells = new StringBuilder("id,morphology,x,y,z\n");
        for (int id = 0; id < 20; id++) {
            cells.append(id + "," + shapes.get(id % shapes.size()) + "," + id % 4 * 40 + "," + id * 25 + ","
                    + id % 3 * 40 + "\n");
        }
        Files.writeString(folder.resolve("cells.csv"), cells);
        assertThat(demo("--ranks=2", "--cells=cells.csv").exitsWith(0).out()).contains("of 20 cells");
        assertThat(best(folder.resolve("my out")).get("loss").asDouble()).isBetween(2.0, 20.0);
    }

    @Test
    void aFolderWithSomeoneElsesSweepIsRefusedAndKept() throws Exception {
        Path trials = Files.writeString(
                Files.createDirectory(folder.resolve("my out")).resolve("trials.csv"), "mine");
        assertThat(demo("--launcher=embedded").exitsWith(2).err()).contains("not the demo's");
        assertThat(trials).hasContent("mine");
    }

    private Invocation demo(String... options) throws IOException {
        return Invocation.start(
                folder,
                Stream.concat(Stream.of("demo", "--out=my out"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static JsonNode best(Path out) throws IOException {
        return new ObjectMapper().readTree(out.resolve("best.json").toFile());
    }
}
