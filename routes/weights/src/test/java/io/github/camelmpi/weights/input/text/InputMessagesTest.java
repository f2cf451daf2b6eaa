package io.github.camelmpi.weights.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.weights.input.InputTest;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the readers say of input that they do not use. */
class InputMessagesTest extends InputTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,x,y,z,raduis,electrode_type,unit / a,1,2,3,5,PointSource,µm | columns "raduis", "electrode_type", "unit"; the known
            name,x,y,z,, / a,1,2,3,,7                    | column 6 (no name)
            name,x,y,z,unit / a,1,2,3,17                 | column "unit"
            [{"name":"a","x":1,"y":2,"z":3,"Raduis":5}]  | key "raduis"
            name,x,y,z / a,1,2,3 / #b,6,1,0 / Total,7,3,3 | line 3 ("#b"), line 4 ("Total"): what looks like a comment
            name,x,y,z,radius / a,1,2,3,5                | line 2 ("a"): radius has no effect on the type LineSource
            Positions in mm / name,x,y,z / a,1,2,3       | line 1 speaks of another unit
            """)
    void whatIsNotUsedOfTheElectrodesGetsANotice(String text, String notice) throws IOException {
        Path file = file("e.csv", text);

        assertThat(ElectrodeList.read(file).notices())
                .singleElement()
                .asString()
                .contains(file.toString(), notice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "channel,x (µm),y,z,sigma,, / summit,1,2,3,0.3,, / total-2,1,2,4,,,",
                "Probe 3, in µm; sigma in S/m / ,x,y,z,type,radius / 0,1,2,3,ObjectiveCSD_Disk,5"
            })
    void aFileThatIsUsedWholeGetsNone(String text) throws IOException {
        assertThat(ElectrodeList.read(file("e.csv", text)).notices()).isEmpty();
    }

    @Test
    void aCircuitsUnknownColumnsAreListed() throws IOException {
        file("a.swc", "1 1 0 0 0 1 -1");
        Path segments = file("s.csv", "id,section,x,y,z,neurite / 1,0,0,0,0,0");
        Path cells = file("c.csv", "id,morphology,x,y,z,rotation_angle_yaxis / 1,a.swc,0,0,0,1.5");

        assertThat(read(Form.SEGMENTS, segments)).singleElement().asString().contains("\"neurite\"", "neurite_type");
        assertThat(read(Form.CELLS, cells)).singleElement().asString().contains("\"rotation_angle_yaxis\"", "qw");
    }

    @Test
    void aUnitOtherThanMicrometresIsRefusedByEveryReader() throws IOException {
        file("a.swc", "1 1 0 0 0 1 -1");
        Path csv = file("e.csv", "name,x,y,z,Unit / a,1,2,3,microns / b,1,2,3,mm");
        Path json = file("e.json", "[{\"name\":\"a\",\"x\":1,\"y\":2,\"z\":3,\"units\":\"m\"}]");
        Path segments = file("s.csv", "id,section,x,y,z,length_unit / 1,0,0,0,0,nm");
        Path cells = file("c.csv", "id,morphology,x,y,z,unit / 1,a.swc,0,0,0,mm");

        assertRefused(() -> ElectrodeList.read(csv), csv, "line 3: unit is \"mm\", but lengths must be in µm");
        assertRefused(() -> ElectrodeList.read(json), json, "line 1: units is \"m\"");
        assertRefused(() -> read(Form.SEGMENTS, segments), segments, "line 2: length_unit is \"nm\"");
        assertRefused(() -> read(Form.CELLS, cells), cells, "line 2: unit is \"mm\"");
        assertThatThrownBy(() -> ElectrodeList.of(
                        List.of(Map.of("name", "a", "x", 1, "y", 2, "z", 3, "unit", "mm")), Path.of("")))
                .hasMessageContaining("element 1: unit is \"mm\"");
    }

    private static List<String> read(Form form, Path file) {
        return CircuitFile.of(form, file).forEach(cell -> {});
    }
}
