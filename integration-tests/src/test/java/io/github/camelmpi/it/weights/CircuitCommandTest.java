package io.github.camelmpi.it.weights;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.hdf5.H5py;
import io.github.camelmpi.it.weights.Programs.Ended;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CircuitCommandTest {

    private static final String EXPORT = "weights --circuit circuit_config.json --electrodes e.csv ";

    @TempDir
    static Path folder;

    private static Ended exported;

    @BeforeAll
    static void export() throws Exception {
        python("write_sonata()");
        exported = run(EXPORT + "--out w.h5 --segments-out s.csv --ranks 3 --float32-positions");
    }

    private static void python(String script) throws Exception {
        Programs.python(folder, "from circuit import *\n" + script);
    }

    private static Ended run(String arguments) throws Exception {
        return Programs.run(
                folder,
                Programs.camelMpi(
                        (arguments.contains("--ranks") ? arguments : arguments + " --launcher embedded --ranks 1")
                                .split(" ")));
    }

    private static Ended succeeds(String arguments) throws Exception {
        Ended ended = run(arguments);
        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        return ended;
    }

    @Test
    void eachPopulationGetsTheRowsOfItsTemplatesAndTheirWeights() throws Exception {
        assertThat(exported.status()).as(exported.err()).isZero();
        assertThat(exported.out()).contains("exc, 6 cells", "inh, 1 cell", "s-exc.csv");
        assertThat(exported.err()).contains("7 cells, 135 rows");
        python("""
                f = h5py.File('w.h5')
                assert list(f['exc/offsets']) == [0, 22, 42, 64, 84, 106, 126] and f['electrodes/a/position'].dtype == 'f4'
                assert list(f['exc/neurite_types'][:22]) == [0] + [1] * 10 + [2] + [3] * 5 + [6] * 5
                exc, inh = segments('s-exc.csv'), segments('s-inh.csv')
                last = lambda table, cell, section: table[(table[:, 0] == cell) & (table[:, 1] == section)][-1, 2:]
                np.testing.assert_allclose([last(exc, 1, s) for s in (2, 4, 5, 6)], [[160, 0, 0], [100, 35, 0], [45, 0, 0], [1160, 0, 0]], atol=1e-9)
                np.testing.assert_allclose([last(inh, 0, s) for s in (4, 5)], [[0, 0, 35], [105, 0, 70]], atol=1e-9)
                for name in 'exc', 'inh':
                    np.testing.assert_allclose(f[f'electrodes/{name}/scaling_factors'][:, :2], weights(f's-{name}.csv', 'e.csv', 0.277), 1e-11)
                """);
    }

    @Test
    void theFileIsTheSameOnOneRankAndFromItsSavedSegments() throws Exception {
        succeeds(EXPORT + "--out one.h5 --float32-positions");
        succeeds("weights --segments s-exc.csv --population exc --electrodes e.csv --out again.h5");

        H5py.run("h5diff", folder + "/w.h5", folder + "/one.h5");
        H5py.run("h5diff", folder + "/w.h5", folder + "/again.h5", "/exc");
        assertThat(succeeds(
                                "inspect w.h5 --against again.h5 --circuit circuit_config.json --population exc --picture p.svg")
                        .out())
                .contains("6 cells by 2 electrodes agree");
        assertThat(folder.resolve("p.svg")).isNotEmptyFile();
    }

    @Test
    void aNodeSetChoosesCellsAndAReportGivesAndChecksTheirCounts() throws Exception {
        python("write_report('r.h5', {cell: [0, 0, 0, 4] + [5] * (cell + 1) + [1, 2] for cell in (4, 2, 1)})");

        succeeds(EXPORT + "--out chosen.h5 --node-set Both --compartments r.h5");

        python(
                "f = h5py.File('chosen.h5'); assert 'inh' not in f and list(f['exc/node_ids']) == [1, 2, 4] and list(f['exc/offsets']) == [0, 8, 17, 28]");
        assertThat(succeeds("inspect chosen.h5 --compartments r.h5").out())
                .contains("3 cells have the report's counts, 28 rows");
        Ended other = run("inspect w.h5 --compartments r.h5");
        assertThat(other.status()).isEqualTo(2);
        assertThat(other.out()).contains("cell 1, with 20 rows for 8 compartments");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --node-set Typo             | no population has the attribute "mtpye"
            --node-set Circle           | part of itself
            --node-set L6               | has no node set "L6", only L5
            --population input          | no biophysical population input, only exc, inh
            --segments-out sets.json --population exc | would replace their input
            --segments-out nodes.h5 --population exc | would replace their input
            """)
    void aMistakeIsNamedAndNothingIsWritten(String flags, String message) throws Exception {
        Ended refused = run(EXPORT + "--out never.h5 " + flags);

        assertThat(refused.status()).as(refused.err()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(folder.resolve("never.h5")).doesNotExist();
    }

    @Test
    void anOldFileInAnotherOrderAndUnitAgreesUntilOneWeightDiffers() throws Exception {
        String old = """
                ours, f = h5py.File('w.h5'), h5py.File('old.h5', 'w')
                matrix = ours['electrodes/exc/scaling_factors']
                f['exc/node_ids'], f['exc/offsets'] = [1, 0], [0, 20, 42]
                f['electrodes/exc/scaling_factors'] = np.vstack([matrix[22:42], matrix[:22]])[:, [1, 0]] / 1000
                f['electrodes/b/exc'], f['electrodes/a/exc'] = 0, 1
                """;
        python(old);
        assertThat(succeeds("inspect w.h5 --against old.h5").out())
                .contains("times 1000.0", "2 cells by 2 electrodes agree", "4 cells are only in this file");

        python(old + "f['electrodes/exc/scaling_factors'][25, 0] *= 1.01");
        Ended differs = run("inspect w.h5 --against old.h5");

        assertThat(differs.status()).isEqualTo(2);
        assertThat(differs.out()).contains("differ", "cell 0 and electrode b");
    }

    @Test
    @Tag("full")
    void theDemoAndATemplateTakeTheCircuit() throws Exception {
        Files.writeString(folder.resolve("route.yaml"), """
                - templatedRoute:
                    routeTemplateRef: mpi-export
                    parameters:
                      - {name: runs, value: runs}
                      - {name: electrodes, value: e.csv}
                      - {name: circuit, value: circuit_config.json}
                      - {name: nodeSet, value: Both}
                      - {name: exportOptions, value: axon=stub&nodeSets=sets.json}
                """);

        assertThat(succeeds("demo --circuit circuit_config.json --out demo").out())
                .contains("of 7 cells", "135 × 33");
        succeeds("run route.yaml --once");

        python("assert list(h5py.File('runs/latest/weights.h5')['exc/offsets']) == [0, 15, 32, 49]");
        assertThat(folder.resolve("runs/latest/manifest.json")).content().contains("nodes.h5", "m1.asc", "sets.json");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    @Tag("full")
    void realCircuitsHaveTheCompartmentsThatNeuronGives() throws Exception {
        Files.createSymbolicLink(
                folder.resolve("data"),
                Path.of(System.getenv("CAMEL_MPI_TEST_DATA"), "circuits").toAbsolutePath());
        python("""
                import glob
                config = json.load(open('data/usecase3/circuit_config.json'))
                nodes = config['networks']['nodes'][0]
                nodes.update(nodes_file='data/usecase3/nodes_A.h5', populations={'NodeA': {'morphologies_dir': 'data/usecase3/CircuitA/morphologies/swc'}})
                json.dump({'networks': {'nodes': [nodes]}}, open('swc.json', 'w'))
                open('l5.csv', 'w').write('id,morphology,x,y,z\\n0,%s,0,0,0' % glob.glob('data/l5tpc/*.asc')[0])
                """);
        String mini5 = "--circuit data/mini5/circuit_config.json ";
        String usecase3 = "--circuit data/usecase3/circuit_config.json --population ";

        for (String each : List.of(
                "mini5 " + mini5 + "--axon deleted",
                "report " + mini5 + "--compartments data/mini5/compartment_i_membrane.h5",
                "asc " + usecase3 + "NodeA --axon myelin",
                "b " + usecase3 + "NodeB --axon stub",
                "swc --circuit swc.json --axon myelin",
                "l5tpc --cells l5.csv --axon myelin",
                "stored --cells data/circuitTest/cells.csv --axon myelin")) {
            succeeds(each.replaceFirst("(\\w+)", "weights --electrodes e.csv --out $1.h5 --segments-out $1.csv"));
        }

        python("""
                for ours, theirs in dict(mini5='mini5/expected_segments', report='mini5/expected_segments', asc='usecase3/expected_NodeA_asc',
                                         swc='usecase3/expected_NodeA_swc', l5tpc='l5tpc/expected_segments').items():
                    np.testing.assert_allclose(segments(ours + '.csv'), segments(f'data/{theirs}.csv'), 0, 1e-4, err_msg=ours)
                ours, theirs = segments('stored.csv'), segments('data/circuitTest/expected_segments.csv')
                for cell in set(theirs[:, 0]):
                    a, b = ours[ours[:, 0] == cell], theirs[theirs[:, 0] == cell]
                    close = abs(a[:, 2:] - b[:, 2:]).max(axis=1) <= 1e-6
                    axon = np.isin(a[:, 1], [1, 2, a[-1, 1]])
                    assert close[~axon].all() and close[axon].all() == (cell != 2865232), cell
                report = h5py.File('data/mini5/compartment_i_membrane.h5')['report/default/mapping']
                rows = segments('mini5.csv')
                rows = rows[(rows[:, 1] == 0) | (np.diff(rows[:, 1], prepend=-1) == 0)]
                assert list(rows[:, 1]) == [s for cell in np.split(report['element_ids'][()], report['index_pointers'][1:-1].astype(int)) for s in sorted(cell)]
                """);
        assertThat(succeeds("inspect mini5.h5 --compartments data/mini5/compartment_i_membrane.h5")
                        .out())
                .contains("707 rows in all");
        assertThat(run("inspect data/../weights-files/sonata_spec_example.h5")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("Problem")))
                .hasSize(2)
                .allMatch(line -> line.contains("libsonata cannot open") && line.contains("11 more"));
    }
}
