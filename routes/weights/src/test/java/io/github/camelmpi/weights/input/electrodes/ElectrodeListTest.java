package io.github.camelmpi.weights.input.electrodes;

import static io.github.camelmpi.weights.model.ElectrodeType.CSD_DISK;
import static io.github.camelmpi.weights.model.ElectrodeType.CSD_PLANE;
import static io.github.camelmpi.weights.model.ElectrodeType.CSD_SPHERE;
import static io.github.camelmpi.weights.model.ElectrodeType.LINE_SOURCE;
import static io.github.camelmpi.weights.model.ElectrodeType.POINT_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.camelmpi.weights.Inputs;
import io.github.camelmpi.weights.input.InputTest;
import io.github.camelmpi.weights.input.Spelling;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElectrodeListTest extends InputTest {

    private static final String CLEAN = """
            name,type,x,y,z,layer,region,sigma
            007,pointsource,1.5,-2,300,L5,Région,0.3
            7,,4.25,5,6,NA,,
            """;

    private static final List<Electrode> EXPECTED = List.of(
            new Electrode("007", new Point(1.5, -2, 300), POINT_SOURCE, "L5", "Région", null, null, 0.3, null),
            Electrode.of("7", new Point(4.25, 5, 6), LINE_SOURCE));

    @ParameterizedTest
    @EnumSource
    void everySpellingOfATableGivesTheSameElectrodes(Spelling spelling) throws IOException {
        Path file = Files.write(folder.resolve("e.csv"), spelling.of(CLEAN));

        assertThat(Inputs.electrodes(file)).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void theFirstLetterBeyondAsciiMayComeLate(String charset) throws IOException {
        String csv = "name,x,y,z\n" + ",,,\n".repeat(500_000) + "Größe 5 µ,1,2,3";
        Path file = Files.write(folder.resolve("e.csv"), csv.getBytes(charset));

        assertThat(Inputs.electrodes(file)).containsExactly(Electrode.of("Größe 5 µ", new Point(1, 2, 3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithoutAMarkIsRefused(String charset) throws IOException {
        Path file = Files.write(folder.resolve("e.csv"), CLEAN.getBytes(charset));

        assertRefused(() -> Inputs.electrodes(file), file, "is not text; save it as UTF-8");
        assertRefused(() -> Inputs.segments(file), file, "is not text; save it as UTF-8");
    }

    @Test
    void jsonAndMapsGiveTheSameElectrodes() throws IOException {
        String json = """
                [{"name": "007", "X": 1.5, "y": -2, "z": 3e2, "type": "PointSource", "layer": "L5", "region": "Région",
                  "sigma": 0.3, "tags": [{}]},
                 {"name": 7, "x": "4.25", "y": 5, "z": 6, "radius": null}]
                """;
        List<?> body = List.of(EXPECTED.get(0), Map.of("name", 7, "x", 4.25, "y", 5, "z", 6L));

        assertThat(Inputs.electrodes(file("e.txt", json))).isEqualTo(EXPECTED);
        assertThat(ElectrodeList.parse(json, Path.of("")).electrodes()).isEqualTo(EXPECTED);
        assertThat(ElectrodeList.of(body, Path.of("")).electrodes()).isEqualTo(EXPECTED);
    }

    @Test
    void theFirstColumnIsTheNameWhateverItsHeader() throws IOException {
        assertThat(Inputs.electrodes(file("e.csv", ",x,y,z,name / NA,1,2,3,other")))
                .containsExactly(Electrode.of("NA", new Point(1, 2, 3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-4,500.5", "-4.500,5", "\u22124 500,5", "-4'500.5", "-4,5005E+03"})
    void aNumberThatLeavesNoDoubtIsRead(String x) throws IOException {
        assertThat(Inputs.electrodes(file("e.csv", "n\tx\ty\tz / a\t" + x + "\t0\t0")))
                .containsExactly(Electrode.of("a", new Point(-4500.5, 0, 0)));
    }

    @Test
    void aWholeNumberMayHaveItsThousandsSetApart() throws IOException {
        assertThat(Inputs.electrodes(file("e.csv", "n;x;y;z / a;2\u00a0400;-1'200'000;0,5")))
                .containsExactly(Electrode.of("a", new Point(2400, -1_200_000, 0.5)));
    }

    @Test
    void olderFilesPutTheSizesInTheType() throws IOException {
        Path file = file("e.csv", """
                ,x,y,z,type
                a,0,0,0,ObjectiveCSD_Sphere_15
                b,0,0,0,ObjectiveCSD_Disk_200
                c,0,0,0,objectivecsd_disk_200_12.5
                d,0,0,0,ObjectiveCSD_Plane_30
                """);

        assertThat(Inputs.electrodes(file))
                .extracting(Electrode::type, Electrode::radius, Electrode::thickness)
                .containsExactly(
                        tuple(CSD_SPHERE, 15.0, null),
                        tuple(CSD_DISK, 200.0, null),
                        tuple(CSD_DISK, 200.0, 12.5),
                        tuple(CSD_PLANE, null, 30.0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n;x;y;z / a;12,5 mm;0;0                | line 2: x is "12,5 mm", expected a number in µm
            n,x,y,z / a,0,NaN,0                    | line 2: y is "NaN"
            n,x,y,z / a,0,0,1e999                  | line 2: z is "1e999"
            n,x,y,z / a,0,0,1d                     | line 2: z is "1d"
            n,x,y,z / a,0,0                        | line 2: z is empty
            n,x,y,z / a,1,5,2,3                    | line 2: 5 values under a header of 4 columns
            n,x,y,z / a,"1,234",0,0                | line 2: "1,234" could mean 1.234 or 1234
            n;x;y;z / a;1.234;0;0 / b;0,5;0;0      | line 3: "0,5" has a comma, but line 2 has a decimal point
            n,x,y,z / a,0,0,0 /  / a,1,1,1         | line 4: duplicate name "a", first on line 2
            n,x,y,z / a/b,0,0,0                    | line 2: an electrode's name is "a/b"
            n,x,y,z / ,0,0,0                       | line 2: an electrode's name is ""
            n,x,y,z / default,0,0,0                | line 2: the electrode has the name of the population
            n,x,y,z / "a,0,0,0                     | line 2: a quote opens and never closes
            n,x,y,z,layer / a,0,0,0,"L5 / b,0,0,1,"L4" | line 2: a quote opens and never closes
            n,x,y,z,Radius (mm) / a,0,0,0,1        | line 1: "radius_(mm)" seems to be in another unit; give it in µm
            n,x,y,z,thickness_mm / a,0,0,0,1       | line 1: "thickness_mm" seems to be in another unit
            [{"name": "a", "sigma [mS/cm]": 3}]    | line 1: "sigma_[ms/cm]" seems to be in another unit; give it in S/m
            n,x,y,x,z / a,0,0,0,0                  | line 1: two columns are called x
            title / n,x,y / a,0,0                  | line 2: no column z
            n,x (mm),y,z / a,0,0,0                 | line 1: no column x
            x,y,z / 0,0,0                          | line 1: the first column is x, expected the electrodes' names
            n,x,y,z,type / a,0,0,0,Line            | line 2: type is "Line", expected one of PointSource, LineSource
            n,x,y,z,type / a,0,0,0,LineSource_3    | line 2: type is "LineSource_3"
            n,x,y,z,sigma / a,0,0,0,0              | line 2: sigma of electrode a is 0.0, expected a positive number
            n,x,y,z,type,radius / a,0,0,0,ObjectiveCSD_Sphere_5,6 | line 2: radius is 6.0, but the type
            n,x,y,z,type / a,0,0,0,Reciprocity     | line 2: a field file is needed for electrode a (Reciprocity)
            n,x,y,z,type,field / a,0,0,0,Reciprocity,f.h5 | line 2: the field file
            [{"name": "a", "x": 0, "y": 0, "z": 0}, / {"name": "b", "x": [0]}] | line 2: x is a list or an object
            [{"name": "a", / "x": one}]            | line 2: not JSON
            [{"name": "a", "x": NaN},]             | line 1: x is "NaN"
            {"name": "a"}                          | line 1: expected one list of objects
            """)
    void aWrongFileIsRefusedWithItsLineAndCause(String text, String message) throws IOException {
        Path file = file("e.csv", text);

        assertRefused(() -> ElectrodeList.read(file).requireExportable("default", true), file, message);
    }

    @Test
    void notesWithQuotesAndSizesInASecondUnitAreExtraColumns() throws IOException {
        Path file =
                file("e.csv", "n;x;y;z;radius (mm);radius;sigma S/m;note / a;0;0;0;1;1000;2;pins 1,\"2 / b;0;0;1;;;;");

        assertThat(Inputs.electrodes(file)).extracting(Electrode::radius).containsExactly(1000.0, null);
        assertThat(Inputs.electrodes(file)).extracting(Electrode::sigma).containsExactly(2.0, null);
    }

    @Test
    void aFileWithoutElectrodesOrBeyondALimitIsRefused() throws IOException {
        Path empty = file("empty.csv", "");
        Path endless = file("endless.csv", "x".repeat(2 << 20));
        Path crowded = file(
                "crowded.csv",
                IntStream.rangeClosed(0, 100_000)
                        .mapToObj(i -> i + ",0,0,0\n")
                        .collect(Collectors.joining("", "n,x,y,z\n", "")));

        assertRefused(() -> Inputs.electrodes(empty), empty, "is empty");
        assertRefused(() -> Inputs.electrodes(endless), endless, "line 1: the line is longer than the limit of 1 MiB");
        assertRefused(() -> Inputs.electrodes(crowded), crowded, "line 100002: more than the limit of 100000");
        assertThatThrownBy(() -> Inputs.electrodes(file("e.csv", "n,x,y,z"))).hasMessageContaining("no electrodes");
        assertThatThrownBy(() -> Inputs.electrodes(folder.resolve("absent"))).hasMessageContaining("no such file");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void blueRecordingsOwnFilesAreRead() {
        Path real = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"), "electrodes");
        ElectrodeList close = ElectrodeList.read(real.resolve("close.csv"));

        assertThat(close.electrodes()).hasSize(6).extracting(Electrode::region).containsOnly("Outside");
        assertThatThrownBy(() -> close.requireExportable("default", true))
                .hasMessageContaining("a field file is needed for electrode 0 (Reciprocity), 1 (DipoleReciprocity)");
        assertThat(Inputs.electrodes(real.resolve("neuropixels384.csv"))).hasSize(384);
        assertThat(Inputs.electrodes(real.resolve("hippocampus.csv")))
                .extracting(Electrode::layer)
                .containsOnly("NA");
        assertThat(Inputs.electrodes(real.resolve("electrode_objective.csv")))
                .extracting(Electrode::type, Electrode::radius, Electrode::thickness)
                .containsExactly(
                        tuple(CSD_SPHERE, 15.0, null),
                        tuple(CSD_DISK, 500.0, 25.0),
                        tuple(CSD_PLANE, null, 30.0),
                        tuple(CSD_DISK, null, null));
    }
}
