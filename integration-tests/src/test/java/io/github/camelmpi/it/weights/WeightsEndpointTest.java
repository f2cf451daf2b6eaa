package io.github.camelmpi.it.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.weights.ExportListener;
import io.github.camelmpi.weights.WeightsHeaders;
import io.github.camelmpi.weights.inspect.Inspection;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports on five real ranks and on groups of them, read back by h5py. The mpi component has another name. */
class WeightsEndpointTest {

    private static final String ELECTRODES = """
            name,x,y,z,type,layer,region,radius,thickness,sigma,field
            007,5,-3,11,LineSource,L5,Région,,,,
            7,5,-3,11,PointSource,,,,,0.4,
            disk 1,0,0,0,ObjectiveCSD_Disk,,,40,,,
            eeg,0,0,0,Reciprocity,Outside,,,,,field.h5
            plane 1,9,9,-20,ObjectiveCSD_Plane,,,,,,
            sphere,10,10,10,ObjectiveCSD_Sphere,,,45,,,
            disk 2,0,0,20,ObjectiveCSD_Disk,,,,25,,
            dipole,0,0,0,DipoleReciprocity,,,,,,field.h5
            plane 2,9,9,0,ObjectiveCSD_Plane,,,,,,
            far,-35000,0,6500,LineSource,,,,,1.5,
            """;
    private static final String MIXED = "segments=segments.csv&electrodes=electrodes.csv";

    @TempDir
    static Path folder;

    private static CamelContext camel;
    private static ProducerTemplate template;

    @BeforeAll
    static void start() throws Exception {
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(5);
        world.setCommunicators(Map.of("of1", "3", "of2", "1,4", "of3", "0,2,3", "of5", "0,1,2,3,4"));
        world.setTasks(Map.of("own", RoundRobinWeights.class.getName()));
        camel = new DefaultCamelContext();
        camel.addComponent("cluster", new MpiComponent(world));
        camel.start();
        template = camel.createProducerTemplate();
        Files.writeString(folder.resolve("electrodes.csv"), ELECTRODES);
        python("write_circuit('segments.csv', 23); write_circuit('two.csv', 2, seed=1); write_field('field.h5')");
        export("mixed.h5", MIXED + "&sigma=0.3&minDistance=1e-6", null);
    }

    @AfterAll
    static void stop() {
        camel.stop();
    }

    @Test
    void everyMethodInOneFileAgreesWithNumPy() throws Exception {
        python("""
                actual, expected = h5py.File('mixed.h5')[MATRIX][()], weights('segments.csv', 'electrodes.csv', 0.3)
                assert (expected.min(axis=0) < expected.max(axis=0)).all()
                scale = abs(expected).max(axis=0)
                np.testing.assert_allclose(actual[:, :-1] / scale, expected / scale, rtol=1e-12, atol=1e-14)
                assert (actual[:, -1] == 1).all()
                """);
    }

    @Test
    void theFileHasTheLayoutThatSimulatorsRead() throws Exception {
        python("""
                file = h5py.File('mixed.h5')
                cells, _, _, types = read_circuit('segments.csv')
                assert list(file) == ['default', 'electrodes']
                ids, offsets, kinds = (file['default'][name] for name in ('node_ids', 'offsets', 'neurite_types'))
                assert (ids.dtype, offsets.dtype, kinds.dtype, file[MATRIX].dtype) == ('u8', 'i8', 'i4', 'f8')
                assert offsets[0] == 0 and np.repeat(ids, np.diff(offsets)).tolist() == cells.tolist()
                assert kinds[()].tolist() == types.tolist()
                assert file[MATRIX].chunks is None and dict(file[MATRIX].attrs) == {'units': 'mV/nA', 'sigma': 0.3}
                first, second = file['electrodes/007'], file['electrodes/7']
                assert list(first) == ['default', 'layer', 'position', 'region', 'type']
                assert first['position'][()].tolist() == [5, -3, 11]
                assert [first[key].asstr()[()] for key in ('type', 'layer', 'region')] == ['LineSource', 'L5', 'Région']
                assert h5py.check_string_dtype(first['type'].dtype) == ('utf-8', None)
                assert (second['default'].shape, second['default'].dtype, second['default'][()]) == ((), 'i8', 1)
                assert second['layer'].asstr()[()] == 'NA' and second['default'].attrs['sigma'] == 0.4
                """);
        assertThat(Programs.run(folder, List.of("h5dump", "mixed.h5")).status()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"segments.csv", "two.csv"})
    void everyDatasetIsTheSameOnOneTwoThreeAndFiveRanks(String segments) throws Exception {
        for (int ranks : new int[] {1, 2, 3, 5}) {
            String options = "electrodes=electrodes.csv&segments=" + segments + "&communicator=of" + ranks;
            WriteResult result = export(ranks + ".h5", options, null).getBody(WriteResult.class);
            assertThat(result.datasets()
                            .get("/electrodes/default/scaling_factors")
                            .rowsPerRank())
                    .hasSize(ranks);
        }
        python("assert MATRIX in datasets('1.h5') and all(datasets(f'{n}.h5') == datasets('1.h5') for n in (2, 3, 5))");
    }

    @ParameterizedTest
    @CsvSource({"segments.csv", "electrodes.csv", "field.h5"})
    void anExportDoesNotReplaceItsOwnInput(String input) throws Exception {
        byte[] before = Files.readAllBytes(folder.resolve(input));

        assertThatThrownBy(() -> export(input, MIXED, null)).hasMessageContaining("would replace their input");
        assertThat(folder.resolve(input)).hasBinaryContent(before);
    }

    @ParameterizedTest
    @CsvSource({"segments.csv", "electrodes.csv"})
    void aFetchedCopyDoesNotReplaceAnInput(String input) throws Exception {
        byte[] before = Files.readAllBytes(folder.resolve(input));
        String options = "electrodes=electrodes.csv&segments=segments.csv&fetch=";

        assertThatThrownBy(() -> export("fetched.h5", options + folder.resolve(input), null))
                .hasMessageContaining("would replace their input");
        export("fetched.h5", options + folder.resolve("copy.h5"), null);

        assertThat(folder.resolve(input)).hasBinaryContent(before);
        assertThat(folder.resolve("copy.h5")).hasSameBinaryContentAs(folder.resolve("fetched.h5"));
    }

    @ParameterizedTest
    @CsvSource({"second.swc", "link.swc"})
    void anExportDoesNotReplaceAMorphology(String out) throws Exception {
        String stick = "1 1 0 0 0 5 -1\n2 2 10 0 0 1 1\n";
        Files.writeString(folder.resolve("first.swc"), stick);
        Path second = Files.writeString(folder.resolve("second.swc"), stick);
        Files.deleteIfExists(folder.resolve("link.swc"));
        Files.createSymbolicLink(folder.resolve("link.swc"), second);
        Files.writeString(folder.resolve("sticks.csv"), "id,morphology,x,y,z\n1,first.swc,0,0,0\n2,second.swc,0,0,0\n");

        assertThatThrownBy(() -> export(out, "cells=sticks.csv&electrodes=electrodes.csv", null))
                .hasMessageContainingAll("would replace their input", "second.swc");
        assertThat(second).hasContent(stick);
    }

    @Test
    void reciprocityGivesBlueRecordingsValues() throws Exception {
        Files.writeString(folder.resolve("pair.csv"), "id,section,x,y,z\n1,0,100,0,0\n1,0,0,100,200\n");
        Files.writeString(folder.resolve("beyond.csv"), "id,section,x,y,z\n1,0,0,0,0\n2,0,0,401,0\n");
        Files.writeString(
                folder.resolve("scalp.csv"),
                ",x,y,z,type,field\na,0,0,0,Reciprocity,linear.h5\nb,0,0,0,DipoleReciprocity,linear.h5\n");
        python("write_field('linear.h5', lambda x, y, z: x + 2 * y + 3 * z, lambda *at: (-1.0, -2.0, -3.0))");

        export("pair.h5", "segments=pair.csv&electrodes=scalp.csv&onesColumn=false", null);
        assertThatThrownBy(() -> export("pair.h5", "segments=beyond.csv&electrodes=scalp.csv", null))
                .hasMessageContaining("(0.0, 401.0, 0.0) µm is outside the grid of")
                .hasMessageContaining("linear.h5");

        python("""
                file = h5py.File('pair.h5')
                np.testing.assert_allclose(file[MATRIX][()] * 1e6, [[5e-5, -1.75e-4], [4e-4, 1.75e-4]], rtol=1e-12)
                assert 'neurite_types' not in file['default']
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            del f['CurrentApplied']                   | it has no /CurrentApplied
            f['CurrentApplied'][()] = 0               | /CurrentApplied is 0.0
            del f['Meshes/m1']                        | no /Meshes/* has an axis_x
            f['Meshes/m1/axis_y'][3] = 1              | /Meshes/m1/axis_y does not ascend at index 4
            del f['FieldGroups/f1']                   | it has no /FieldGroups/*/AllFields/EM Potential
            f['FieldGroups/f1/AllFields/EM Potential(x,y,z,f0)/_Object/Snapshots/0/comp0'][20] = np.nan | holds NaN
            """)
    void aWrongFieldFileIsRefusedAndNothingIsWritten(String damage, String message) throws Exception {
        python("write_field('damaged.h5')\nwith h5py.File('damaged.h5', 'r+') as f: " + damage);
        Files.writeString(folder.resolve("damaged.csv"), ",x,y,z,type,field\na,0,0,0,Reciprocity,damaged.h5\n");

        assertThatThrownBy(() -> export("never.h5", "segments=segments.csv&electrodes=damaged.csv", null))
                .hasMessageContaining("damaged.h5")
                .hasMessageContaining(message);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).noneMatch(file -> file.toString().contains("never"));
        }
    }

    @Test
    void aSecondPopulationJoinsTheFirst() throws Exception {
        Files.copy(folder.resolve("mixed.h5"), folder.resolve("both.h5"));
        String append = "segments=two.csv&electrodes=electrodes.csv&fileExist=Append&population=";

        export("both.h5", append + "thalamus", null);
        assertThatThrownBy(() -> export("both.h5", append + "thalamus", null))
                .hasMessageContaining("already holds the population thalamus");
        List<Electrode> moved = List.of(Electrode.of("far", Point.ORIGIN));
        assertThatThrownBy(() -> export("both.h5", "segments=two.csv&fileExist=Append&population=third", moved))
                .hasMessageContaining("/electrodes/far/position");

        python("""
                assert datasets('mixed.h5').items() <= datasets('both.h5').items()
                file = h5py.File('both.h5')
                assert list(file) == ['default', 'electrodes', 'thalamus'] and file['electrodes/far/thalamus'][()] == 9
                np.testing.assert_allclose(
                    file['electrodes/thalamus/scaling_factors'][:, 9], weights('two.csv', 'electrodes.csv')[:, 9])
                """);
        assertThat(inspect(folder.resolve("both.h5")).problems()).isEmpty();
    }

    @Test
    void theBodyMayBeTheElectrodesAndTheListenerHearsOfTheExport() throws Exception {
        Files.writeString(folder.resolve("stick.swc"), "1 1 0 0 0 5 -1\n2 2 10 0 0 1 1\n");
        Files.writeString(folder.resolve("cells.csv"), "id,morphology,x,y,z\n4,stick.swc,0,0,0\n");
        List<Object> heard = new ArrayList<>();
        camel.getRegistry().bind("ears", new ExportListener() {
            @Override
            public void starting(Forecast forecast) {
                heard.add(forecast);
            }

            @Override
            public void notice(String message) {
                heard.add(message);
            }
        });

        Message onIt = export("list.h5", "cells=cells.csv", List.of(Electrode.of("e", new Point(5, 0, 0))));
        export("json.h5", "cells=cells.csv&listener=#ears", "[{\"name\": \"e\", \"x\": 9000, \"y\": 0, \"z\": 0}]");

        assertThat(onIt.getHeader(WeightsHeaders.CLAMPED)).isEqualTo(1L);
        assertThat(heard).hasSize(3).endsWith(new ExportListener.Forecast(folder.resolve("json.h5"), 1, 2, 1, 64));
        assertThat(heard.toString())
                .contains("not a simulator's compartments", "no electrode lies near any cell", "8,990 µm");
        python(
                "np.testing.assert_allclose(h5py.File('list.h5')[MATRIX][:, 0], [0.05745665815591889, 0.17226787113050104])");
    }

    @Test
    void electrodesThatArriveAsBytesKeepTheirAccents() throws Exception {
        String json = "[{\"name\": \"e\", \"region\": \"Hörrinde\", \"x\": 1, \"y\": 2, \"z\": 3}]";

        export("bytes.h5", "cells=cells.csv", json.getBytes("windows-1252"));

        python("assert h5py.File('bytes.h5')['electrodes/e/region'][()].decode() == 'H\\xf6rrinde'");
    }

    @Test
    void aFileThatArrivesInAFolderIsExportedUnderItsOwnName() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.writeString(inbox.resolve("probe a.csv"), ",x,y,z\ne,1,2,3\n");

        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("file:" + inbox + "?initialDelay=0")
                        .to(uri("out/${file:name.noext}-${date:now:yyyy}.h5", "segments=two.csv")));

        await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(inbox.resolve(".camel/probe a.csv")));
        python("import glob; assert 'e' in h5py.File(glob.glob('out/probe a-2???.h5')[0])['electrodes']");
    }

    @Test
    void aPathFromTheMessageStaysUnderTheDirectory() {
        assertThatThrownBy(() -> export("${body}", MIXED, "../escaped.h5"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("which is outside " + folder);
        assertThatThrownBy(() -> export("x.h5", "electrodes=electrodes.csv&segments=${body}", "../segments.csv"))
                .hasMessageContaining("which is outside " + folder);
    }

    @Test
    void aFailedExchangeKeepsItsBody() {
        Exchange failed = template.request(
                uri("mixed.h5", MIXED + "&fileExist=Fail"),
                it -> it.getMessage().setBody("mine"));

        assertThat(failed.getException()).hasMessageContaining("mixed.h5");
        assertThat(failed.getMessage().getBody()).isEqualTo("mine");
    }

    @Test
    void weightsComputedByTheUserAndDealtRoundRobinAreWrittenInRankOrder() throws Exception {
        writeOwn(2, 0, 1, 2, 3, 4, 5, 6);
        assertThatThrownBy(() -> writeOwn(2, 3, 1, 3)).hasMessageContaining("cell 3 is declared twice");
        assertThatThrownBy(() -> writeOwn(0, 0)).hasMessageContaining("cell 0 has the weight NaN for electrode b");

        python("""
                file = h5py.File('own.h5')
                assert file['own/node_ids'][()].tolist() == [0, 3, 6, 1, 4, 2, 5]
                assert file['own/offsets'][()].tolist() == [0, 1, 5, 12, 14, 19, 22, 28]
                expected = [[cell, row / 2, 1] for cell in (0, 3, 6, 1, 4, 2, 5) for row in range(cell + 1)]
                assert file['electrodes/own/scaling_factors'][()].tolist() == expected
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            f[MATRIX][7, 2] = np.inf                            | not finite: 1, the first being Infinity in row 7, column 2
            f['default/offsets'][-1] += 1                       | /default/offsets ends at
            f['default/offsets'][0] = 1                         | /default/offsets starts at 1
            f['default/offsets'][2] = 0                         | /default/offsets falls from
            o = f.pop('default/offsets'); f['default/offsets'] = o[:-1] | has 23 entries for 23 cells, expected 24
            f['default/node_ids'][:2] = 999                     | holds the duplicate id 999
            del f['default/node_ids']                           | /default/node_ids is missing
            del f[MATRIX]; f[MATRIX] = [1.0]                    | is float64 of the shape [1], expected a matrix
            del f['default/neurite_types']; f['default/neurite_types'] = [0] | expected one integer for each
            f['electrodes/far/default'][()] = 11                | is 11, expected a column from 0 to 10
            f['electrodes/far/default'][()] = 0                 | electrodes 007 and far both have column 0
            del f['electrodes/far/position']                    | /electrodes/far/position is missing
            """)
    void inspectionFindsWhatWouldMisleadASimulator(String damage, String problem) throws Exception {
        python("import shutil; shutil.copy('mixed.h5', 'bad.h5')\nwith h5py.File('bad.h5', 'r+') as f: " + damage);

        assertThat(inspect(folder.resolve("bad.h5")).problems())
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void aRealCellMatchesBlueRecording() throws Exception {
        Path real = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"), "l5-cell");

        export("l5.h5", "segments=" + real + "/segments.csv&electrodes=" + real + "/electrodes.csv", null);

        python("""
                expected = h5py.File('%s/expected.h5')['electrodes/S1nonbarrel_neurons/scaling_factors']
                np.testing.assert_allclose(h5py.File('l5.h5')[MATRIX], expected[()] * [1e3, 1e3, 1e3, 1e3, 1], rtol=1e-9)
                """.formatted(real));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void realMorphologiesAreExportedForARealProbe() throws Exception {
        Path real = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"));
        StringBuilder cells = new StringBuilder("id,morphology,x,y,z\n");
        for (int id = 0; id < 20; id++) {
            String swc = id % 2 == 0 ? "C210401C.swc" : "jy180406_B_idC.swc";
            cells.append(id + "," + real + "/morphologies/" + swc + "," + (3000 + 50 * id) + ",-1100,-3400\n");
        }
        Files.writeString(folder.resolve("real.csv"), cells);

        export("real.h5", "cells=real.csv&sync=false&electrodes=" + real + "/electrodes/neuropixels384.csv", null);

        python("""
                file = h5py.File('real.h5')
                assert np.diff(file['default/offsets']).tolist() == [7142, 2825] * 10
                assert file[MATRIX].shape == (99670, 385) and np.isfinite(file[MATRIX]).all()
                swc = np.loadtxt('%s/morphologies/jy180406_B_idC.swc')
                points = swc[:, 2:5] - swc[swc[:, 1] == 1, 2:5].mean(axis=0) + [3950, -1100, -3400]
                neurite = swc[:, 1] != 1
                starts = points[swc[neurite, 6].astype(int) - 1]
                expected = line_source(starts, points[neurite], file['electrodes/200/position'][()], 0.277)
                np.testing.assert_allclose(file[MATRIX][-2824:, 200], expected.astype(float), rtol=1e-9)
                """.formatted(real));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void otherToolsFilesAreValid() {
        Path real = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"));

        Inspection neurodamus = inspect(real.resolve("weights-files/neurodamus_lfp_file.h5"));
        Inspection blueRecording = inspect(real.resolve("l5-cell/expected.h5"));

        assertThat(neurodamus.problems()).isEmpty();
        assertThat(neurodamus.populations())
                .containsExactly(
                        new Inspection.Summary("RingA", 3, 15, 2, false, false, List.of(), null, null, 0.011, 0.152),
                        new Inspection.Summary("RingB", 2, 10, 3, false, false, List.of(), null, null, 0.014, 0.106));
        assertThat(blueRecording.problems()).isEmpty();
        assertThat(blueRecording.populations().get(0).types()).containsExactly("2 LineSource", "2 PointSource");
        assertThat(blueRecording.populations().get(0).onesColumn()).isTrue();
    }

    private static void writeOwn(double divisor, long... ids) throws Exception {
        WriteInput input = WriteInput.empty().withCommon(new RoundRobinWeights.Input(ids, divisor));
        request("cluster:write:own?communicator=of3&file=" + folder.resolve("own.h5"), input);
    }

    private static Inspection inspect(Path file) {
        String uri = "cluster:submit:inspectWeights?resultType=" + Inspection.class.getName();
        return template.requestBody(uri, file.toString(), Inspection.class);
    }

    private static Message export(String file, String options, Object body) throws Exception {
        return request(uri(file, options), body);
    }

    private static String uri(String file, String options) {
        return "mpi-weights:" + file + "?mpiComponent=cluster&directory=" + folder + "&" + options;
    }

    private static Message request(String uri, Object body) throws Exception {
        Exchange exchange =
                template.request(uri, request -> request.getMessage().setBody(body));
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage();
    }

    private static void python(String script) throws Exception {
        Programs.python(folder, script);
    }
}
