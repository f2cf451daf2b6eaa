package io.github.camelmpi.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.testing.Scripted;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsFolderTest {

    private static final String SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path folder;

    private Path stored;

    private static RunSpec spec(PipelineTemplate.Trigger trigger, String path, String sha256) {
        return new RunSpec(
                new PipelineTemplate(true, false, trigger),
                Map.of("config", new RunSpec.Input(path, sha256)),
                Map.of(),
                Map.of("task", "score", "sweepOptions", "trials=500"));
    }

    @BeforeEach
    void storeAnInterruptedRunOfFormatOne() throws IOException {
        stored = Files.createDirectory(folder.resolve("0007-20261225T020000Z")).resolve(Manifest.FILE);
        try (InputStream fixture = RunsFolderTest.class.getResourceAsStream("manifest-1.json")) {
            Files.copy(fixture, stored);
        }
    }

    @Test
    void aRunOfFormatOneResumes() throws IOException {
        Manifest run = new RunsFolder(folder)
                .open(spec(PipelineTemplate.Trigger.SCHEDULE, "/study/space.yaml", SHA256_OF_ABC));
        run.spent("sweep", Duration.ofSeconds(1));
        run.begin("4");

        assertThat(run.seed()).contains(217393155L);
        assertThat(stored)
                .content()
                .contains("\"attempts\" : 2", "\"sweep\" : 62000", "\"running\"")
                .doesNotContain("error");
    }

    @Test
    void aChangedInputAbandonsItAndBeginsTheNextRun() throws IOException {
        Manifest run =
                new RunsFolder(folder).open(spec(PipelineTemplate.Trigger.SCHEDULE, "/study/space.yaml", "other"));

        assertThat(run.folder().getFileName().toString()).startsWith("0008-");
        assertThat(stored).content().contains("\"abandoned\"");
    }

    @Test
    void aChangedMorphologyAbandonsARunToo(@TempDir Path circuit) throws IOException {
        Path swc = Files.writeString(circuit.resolve("a.swc"), "abc");
        Path cells = Files.writeString(circuit.resolve("cells.csv"), "id,morphology,x,y,z\n1,a.swc,0,0,0\n");
        RunsFolder runs = new RunsFolder(folder);
        Manifest first = runs.open(exportOf("cells", cells));
        first.begin("4");

        assertThat(runs.open(exportOf("cells", cells)).folder()).isEqualTo(first.folder());
        Files.writeString(swc, "abd");
        assertThat(runs.open(exportOf("cells", cells)).folder()).isNotEqualTo(first.folder());
        assertThat(first.folder().resolve(Manifest.FILE))
                .content()
                .contains("\"" + swc + "\" : \"" + SHA256_OF_ABC + "\"", "\"abandoned\"");
    }

    @Test
    void electrodesReferToTheirFieldFilesAndAWrongFileToNone(@TempDir Path probe) throws IOException {
        Path field = Files.writeString(probe.resolve("field.h5"), "abc");
        Path electrodes = Files.writeString(
                probe.resolve("eeg.csv"), "name,x,y,z,type,field\na,0,0,0,Reciprocity,field.h5\nb,0,0,0,LineSource,\n");

        assertThat(exportOf("electrodes", electrodes).referenced()).isEqualTo(Map.of(field.toString(), SHA256_OF_ABC));
        assertThat(exportOf("cells", electrodes).referenced()).isEmpty();
        assertThat(exportOf("electrodes", probe.resolve("gone.csv")).referenced())
                .isEmpty();
    }

    private static RunSpec exportOf(String role, Path file) {
        PipelineTemplate template = new PipelineTemplate(false, true, PipelineTemplate.Trigger.SCHEDULE);
        try (World world = Scripted.onRanks(1).world()) {
            return RunSpec.of(
                    new DefaultCamelContext(),
                    world,
                    new TemplateArguments(template, Map.of(role, file.toString())),
                    CellChoice.DEFAULT,
                    null);
        }
    }

    @Test
    void anotherArrivingFileLeavesItToResumeLater() throws IOException {
        Files.writeString(stored, Files.readString(stored).replace("-scheduled", "-on-file"));
        RunsFolder runs = new RunsFolder(folder);

        runs.open(spec(PipelineTemplate.Trigger.FILE, "/study/other.yaml", "other"));

        assertThat(runs.open(spec(PipelineTemplate.Trigger.FILE, "/study/space.yaml", SHA256_OF_ABC))
                        .folder())
                .isEqualTo(stored.getParent());
    }

    @Test
    void aRunOfANewerFormatIsLeftAlone() throws IOException {
        String newer = Files.readString(stored).replace("\"format\" : 1", "\"format\" : 2");
        Files.writeString(stored, newer);

        Manifest run = new RunsFolder(folder)
                .open(spec(PipelineTemplate.Trigger.SCHEDULE, "/study/space.yaml", SHA256_OF_ABC));

        assertThat(run.folder()).isNotEqualTo(stored.getParent());
        assertThat(stored).hasContent(newer);
    }

    @Test
    void anInputsChecksumIsItsSha256() throws IOException {
        Path file = Files.writeString(folder.resolve("input"), "abc");

        assertThat(RunSpec.Input.of(new DefaultCamelContext(), file.toString()))
                .isEqualTo(new RunSpec.Input(file.toString(), SHA256_OF_ABC));
    }
}
