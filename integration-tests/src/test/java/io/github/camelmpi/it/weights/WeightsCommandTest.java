package io.github.camelmpi.it.weights;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.weights.Programs.Ended;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** A BlueRecording user's way, from pickles to a picture. */
class WeightsCommandTest {

    private static final String OUT = "run #1/${odd} w?.h5";

    @TempDir
    static Path folder;

    private static Ended exported;

    @BeforeAll
    static void export() throws Exception {
        Programs.python(folder, """
                import os, pandas
                write_circuit('original.csv', 12)
                table = pandas.read_csv('original.csv', float_precision='round_trip')
                os.makedirs('positions/0')
                for rank, cell in enumerate(table['id'].unique()):
                    positions = table[table['id'] == cell].set_index(['id', 'section'])[['x', 'y', 'z']].T
                    positions.reset_index(drop=True).to_pickle(f'positions/{"0/" * (rank > 5)}positions{rank}.pkl')
                pandas.DataFrame().to_pickle('positions/positions12.pkl')
                """);
        Files.writeString(folder.resolve("e.csv"), "name,x,y,z,type\n<a>,1,2,3,LineSource\nb,4,5,60,PointSource\n");
        assertThat(convert("positions", "--out", "s.csv").out()).contains("12 cells");
        exported = weights("s.csv", "--ranks", "2", "--sigma", "0.3", "--min-distance", "1e-6");
    }

    @Test
    void thePicklesBecomeTheSameSegmentsInTheOrderOfTheirRanks() throws Exception {
        Programs.python(folder, """
                read = lambda file: np.loadtxt(file, delimiter=',', skiprows=1)[:, :5]
                np.testing.assert_array_equal(read('s.csv'), read('original.csv'))
                """);
    }

    @Test
    void neuriteTypesComeFromAnEarlierWeightsFile() throws Exception {
        assertThat(Programs.run(
                                folder,
                                Programs.camelMpi(
                                        "weights --electrodes e.csv --segments original.csv --out typed.h5 --ranks 1"
                                                .split(" ")))
                        .status())
                .isZero();

        assertThat(convert("positions", "--types-from", "typed.h5", "--out", "typed.csv")
                        .status())
                .isZero();

        Programs.python(folder, """
   ours, original = (np.loadtxt(file, delimiter=',', skiprows=1) for file in ('typed.csv', 'original.csv'))
   np.testing.assert_array_equal(ours, original)
   """);
    }

    @Test
    void wrongPicklesAreRefusedAndNothingIsWritten() throws Exception {
        Ended twice = convert("positions", "positions/positions3.pkl", "--out", "never.csv");
        Ended notAPickle = convert("e.csv", "--out", "never.csv");

        assertThat(List.of(twice.status(), notAPickle.status())).containsOnly(2);
        assertThat(twice.err()).contains("is in both positions/positions3.pkl and");
        assertThat(notAPickle.err()).contains("cannot read e.csv as a pandas pickle");
        assertThat(folder).isDirectoryNotContaining("glob:**never*");
    }

    @Test
    void weightsSaysTheSizeFirstAndSumsUpAfter() throws Exception {
        assertThat(exported.status()).as(exported.err()).isZero();
        assertThat(exported.err()).contains("writing about", "kB: 12 cells").doesNotContain("near any cell");
        assertThat(exported.out())
                .contains(OUT, "by 2 electrodes and a column of ones", "0 weights at the minimum", "2 ranks");
        Programs.python(
                folder,
                "np.testing.assert_allclose(h5py.File('" + OUT
                        + "')[MATRIX][:, :2], weights('s.csv', 'e.csv', 0.3), 1e-12)");
    }

    @Test
    void aProcessorWithoutFusedMultiplyAddGivesTheSameWeightsToRounding() throws Exception {
        String arguments = "weights --segments s.csv --electrodes e.csv --out unfused.h5 --ranks 1 --sigma 0.3"
                + " --min-distance 1e-6 -p jvmOptions=-XX:-UseFMA";

        assertThat(Programs.run(folder, Programs.camelMpi(arguments.split(" "))).status())
                .isZero();

        Programs.python(
                folder,
                "np.testing.assert_allclose(h5py.File('unfused.h5')[MATRIX][:, :2], weights('s.csv', 'e.csv', 0.3), 1e-12)");
    }

    @Test
    void aMistakeOnTheLastLineExitsWithTwoAndLeavesTheOlderFile() throws Exception {
        byte[] older = Files.readAllBytes(folder.resolve(OUT));
        List<String> lines = Files.readAllLines(folder.resolve("s.csv"));
        Files.writeString(folder.resolve("bad.csv"), String.join("\n", lines) + "\n999,0,1,NaN,3\n");

        Ended refused = weights("bad.csv", "--ranks", "1");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err())
                .contains("bad.csv line " + (lines.size() + 1) + ": y is \"NaN\"")
                .doesNotContain("\tat ");
        assertThat(folder.resolve(OUT)).hasBinaryContent(older);
    }

    @Test
    void inspectSummarisesAndDraws() throws Exception {
        Ended inspected =
                Programs.run(folder, Programs.camelMpi("inspect", OUT, "--segments", "s.csv", "--picture", "w.svg"));

        assertThat(inspected.status()).as(inspected.err()).isZero();
        assertThat(inspected.out())
                .contains("12 cells", "2 (1 LineSource, 1 PointSource)", "mV/nA, sigma 0.3", "is valid");
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("w.svg").toFile());
        assertThat(svg.getElementsByTagName("title").item(0).getTextContent()).isEqualTo("<a>");
        assertThat(svg.getElementsByTagName("path").getLength())
                .as("shades in two views")
                .isGreaterThan(40);
    }

    @Test
    void inspectExitsWithTwoForAFileThatHoldsNoWeights() throws Exception {
        Programs.python(folder, "h5py.File('other.h5', 'w')['data'] = [1]");

        Ended inspected = Programs.run(folder, Programs.camelMpi("inspect", "other.h5"));

        assertThat(inspected.status()).isEqualTo(2);
        assertThat(inspected.out()).contains("Problem: there is no population");
    }

    @Test
    @Tag("debian")
    void inspectRunsInAnAttachedJobOfAnySize() throws Exception {
        List<String> job = new ArrayList<>(List.of("mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"));
        job.addAll(Programs.camelMpi("inspect", OUT, "--launcher", "attached"));

        Ended inspected = Programs.run(folder, job);

        assertThat(inspected.status()).as(inspected.err()).isZero();
        assertThat(inspected.out()).contains("is valid");
    }

    @Test
    void ranksInTheHostsProcessReadWithTheJhdf5ThatTheOptionNames() throws Exception {
        List<String> command =
                new ArrayList<>(Programs.camelMpi("inspect", OUT, "--launcher", "embedded", "-p", "jhdf5=positions"));

        assertThat(Programs.run(folder, command).err()).contains("(from the option jhdf5) holds no jhdf5 jar");
    }

    private static Ended weights(String segments, String... more) throws Exception {
        List<String> command = new ArrayList<>(
                Programs.camelMpi("weights", "--electrodes", "e.csv", "--segments", segments, "--out", OUT));
        command.addAll(List.of(more));
        return Programs.run(folder, command);
    }

    private static Ended convert(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Programs.PYTHON,
                Programs.CHECKOUT.resolve("bin/positions-to-segments").toString()));
        command.addAll(List.of(arguments));
        return Programs.run(folder, command);
    }
}
