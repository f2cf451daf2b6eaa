package io.github.camelmpi.weights.input.sonata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.input.Mutations;
import io.github.camelmpi.weights.input.Templates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CircuitTextTest {

    private static final String CONFIG = """
            {"manifest": {"$BASE": ".", "$BASE_2": "$BASE/shapes"},
             "components": {"morphologies_dir": "$BASE_2", "alternate_morphologies": {"h5v1": "$BASE/h5"}},
             "networks": {"nodes": [{"nodes_file": "$BASE/n.h5", "populations": {
               "a": {}, "input": {"type": "virtual"}, "b": {"alternate_morphologies": {"neurolucida-asc": "${BASE_2}/asc"}}}}]}}
            """;

    @TempDir
    Path folder;

    private CellRule rule(String template) throws IOException {
        return HocTemplate.read(Files.writeString(folder.resolve("t.hoc"), template));
    }

    @Test
    void eachKnownTemplateGivesItsRule() throws IOException {
        assertThat(rule(Templates.MYELIN)).isEqualTo(new CellRule(AxonRule.MYELIN, 40));
        assertThat(rule(Templates.STUB.replace("\n", "\r\n").replace("fixed(40)", "fixed(20)")))
                .isEqualTo(new CellRule(AxonRule.STUB, 20));
        assertThat(rule(Templates.DELETED)).isEqualTo(new CellRule(AxonRule.DELETED, 40));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            L_target = 60     | L_target = 600                  | L_target = 60
            nseg_total = 10   | nseg_total = 20                 | ten segments
            L = 1000          | L = 500                         | myelin
            nseg = 5          | nseg = 11                       | myelin
            1 + 2*int         | 3 + 2*int                       | another formula
            fixed(40)         | fixed(step)                     | with a number
            replace_axon($4)  | if (numarg()) replace_axon($4)  | does not simply call
            // delete_axon()  | soma nseg = 7                   | changes sections
            // delete_axon()  | geom_nseg_fixed(10)             | more than once
            chunkSize = $1    | chunkSize = $1 nseg *= 3        | scales or adds
            chunkSize = $1    | chunkSize = $1 chunkSize = 10   | another formula
            L_target = 60     | L_target = 60 dend nseg = 11    | beyond the axon
            L_target = 60     | L_target = 60 if ($1) return    | may end early
            L = L_target/2    | L = L_target                    | half of L_target
            """)
    void anyOtherIsRefusedWithTheWayOut(String known, String other, String message) {
        assertThatThrownBy(() -> rule(Templates.MYELIN.replace(known, other)))
                .hasMessageContainingAll("t.hoc", message, "--compartments");
    }

    @Test
    void aConfigurationGivesItsBiophysicalPopulationsAndPrefersAscThenH5() throws IOException {
        CircuitConfig config = new CircuitConfig(Files.writeString(folder.resolve("c.json"), "\uFEFF" + CONFIG));

        assertThat(config.populations().stream()
                        .map(nodes -> nodes.morphology("m").path().normalize()))
                .containsExactly(folder.resolve("h5/m.h5"), folder.resolve("shapes/asc/m.asc"));
    }

    @Property(seed = "1", tries = 2000)
    void damagedTextIsReadOrRefused(@ForAll long seed) throws IOException {
        Mutations.readOrRefused(
                seed % 2 == 0 ? Templates.MYELIN : Templates.DELETED,
                seed,
                ".hoc",
                file -> assertThat(HocTemplate.read(file).step()).isPositive());
        Mutations.readOrRefused(
                CONFIG,
                seed,
                ".json",
                file -> assertThat(new CircuitConfig(file).populations()).isNotEmpty());
    }
}
