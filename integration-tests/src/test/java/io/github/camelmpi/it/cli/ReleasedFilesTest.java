package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.it.hdf5.H5py;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Resumes, extends and appends to what each release stored. The script {@code fixtures/record} made those files. */
@ParameterizedClass
@MethodSource("releases")
class ReleasedFilesTest {

    private static final Path FIXTURES = Invocation.CHECKOUT.resolve("integration-tests/fixtures");
    private static final ObjectMapper JSON = new ObjectMapper();

    @Parameter
    String release;

    @TempDir
    Path folder;

    static Stream<String> releases() {
        return Stream.of(FIXTURES.toFile().list((parent, name) -> name.matches("\\p{XDigit}{7,}")));
    }

    @BeforeEach
    void copyTheReleasesFiles() throws Exception {
        run("cp -a '%1$s'/inputs/. '%1$s'/%2$s/. . && sed -i \"s#@FOLDER@#$PWD#\" runs/0*/manifest.json"
                .formatted(FIXTURES, release));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "mixed"})
    void aKilledSweepResumesAndIsExtendedWithItsTrialsUnchanged(String name) throws Exception {
        Path journal = folder.resolve(name + "/journal.jsonl");
        String stored = Files.readString(journal);
        List<JsonNode> started = entries(journal, "started");
        String sweep = "$CLI sweep %1$s.yaml --ranks 1 --out %1$s ".formatted(name);

        run(sweep + "-- python3 score.py");
        run(sweep + "--trials 10 -- python3 score.py");

        List<JsonNode> calls = lines(folder.resolve("calls.jsonl"));
        assertThat(calls).map(call -> call.get("trial").asInt()).containsExactly(4, 5, 6, 7, 8, 9);
        assertThat(calls.get(0).get("point")).isEqualTo(started.get(4).get("parameters"));
        assertThat(journal).content().startsWith(stored);
        assertThat(entries(journal, "finished")).hasSize(10);
        assertThat(folder.resolve(name + "/trials/3/checkpoint")).hasContent("started");
        assertThat(folder.resolve(name + "/trials/4/checkpoint")).hasContent("started\nstarted");
        assertThat(Files.readAllLines(folder.resolve(name + "/trials.csv")))
                .anyMatch(row -> row.startsWith("0,ok,3.345460187936441,"))
                .anyMatch(row -> row.startsWith("1,failed,"))
                .anyMatch(row -> row.startsWith("9,ok,"));
    }

    @Test
    void aKilledPipelineResumesInItsFolderAndTheNextRunFollowsIt() throws Exception {
        String pipeline = "$CLI run pipeline.yaml --once --ranks 1 -p 'programs[score]=python3 score.py'";
        Path first = folder.resolve("runs/latest").toRealPath();
        String firstManifest = Files.readString(first.resolve("manifest.json"));

        run(pipeline);

        Path resumed = folder.resolve("runs/latest").toRealPath();
        JsonNode manifest = JSON.readTree(resumed.resolve("manifest.json").toFile());
        assertThat(resumed.getFileName().toString()).startsWith("0002-");
        assertThat(manifest.get("outcome").asText()).isEqualTo("succeeded");
        assertThat(manifest.get("attempts").asInt()).isEqualTo(2);
        assertThat(lines(folder.resolve("calls.jsonl")))
                .map(call -> call.get("trial").asInt())
                .containsExactly(2, 3);
        run("$CLI inspect runs/latest/weights.h5 --ranks 1");

        run(pipeline);

        assertThat(folder.resolve("runs/latest").toRealPath().getFileName().toString())
                .startsWith("0003-");
        assertThat(first.resolve("manifest.json")).hasContent(firstManifest);
    }

    @Test
    void aWeightsFileTakesASecondPopulationWithTheSameWeights() throws Exception {
        run("$CLI weights --electrodes electrodes.csv --segments segments.csv --population thalamus --append"
                + " --ranks 2 --out weights.h5 && $CLI inspect weights.h5 --ranks 1");

        H5py.check(folder.resolve("weights.h5"), """
                stored = h5py.File('%s', 'r')
                def kept(name, item):
                    if isinstance(item, h5py.Dataset):
                        same(f[name], item[()], item.dtype)
                    assert dict(f[name].attrs) == dict(item.attrs), name
                stored.visititems(kept)
                same(f['thalamus/offsets'], stored['cortex/offsets'][()], 'i8')
                np.testing.assert_allclose(
                    f['electrodes/thalamus/scaling_factors'], stored['electrodes/cortex/scaling_factors'], rtol=1e-14)
                """.formatted(FIXTURES.resolve(release + "/weights.h5")));
    }

    @Test
    void aPlainFileTakesASecondGroupInTheSameLayout() throws Exception {
        run("$CLI run write.yaml --once --ranks 2 -p group=second");

        H5py.check(folder.resolve("rows.h5"), """
                same(f['first/id'], [9007199254740993, 2], 'i8')
                assert list(f['first']) == list(f['second']) == ['curve', 'good', 'id', 'loss', 'name']
                for name, stored in f['first'].items():
                    same(f['second'][name], stored[()], stored.dtype)
                """);
    }

    private void run(String script) throws Exception {
        Invocation.shell(folder, script).exitsWith(0);
    }

    private static List<JsonNode> entries(Path journal, String kind) throws IOException {
        return lines(journal).stream()
                .filter(entry -> entry.get("entry").asText().equals(kind))
                .toList();
    }

    private static List<JsonNode> lines(Path file) throws IOException {
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(file.toFile())
                .readAll();
    }
}
