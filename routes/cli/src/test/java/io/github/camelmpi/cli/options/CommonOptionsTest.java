package io.github.camelmpi.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CommonOptionsTest {

    @TempDir
    Path folder;

    private static Settings parse(String... arguments) {
        return CommandLine.populateCommand(new CommonOptions(), arguments).settings();
    }

    @Test
    void aFlagOverridesAPropertyWhichOverridesTheFile() throws IOException {
        Path file = Files.writeString(
                folder.resolve("site.properties"),
                "ranks=1\r\nretries = 1 \r\ncamel.component.mpi.heartbeat-timeout=2m\r\n",
                StandardCharsets.UTF_16);
        WorldConfiguration world = parse("--config=" + file, "--ranks=3", "-pranks=2", "-pretries=7")
                .world();
        assertThat(world.getRanks()).isEqualTo(3);
        assertThat(world.getRetries()).isEqualTo(7);
        assertThat(world.getHeartbeatTimeout()).hasMinutes(2);
    }

    @Test
    void aNoBreakSpaceAroundAPropertyIsNoPartOfIt() throws IOException {
        Path file = Files.writeString(folder.resolve("site.properties"), "inbox =\u00a0in\u00a0\n");
        assertThat(parse("--config=" + file).others()).isEqualTo(Map.of("inbox", "in"));
    }

    @Test
    void yamlKeysNestAndListsJoin() throws IOException {
        Path file = Files.writeString(folder.resolve("site.yaml"), """
                camel.component.mpi:
                  launcher: srun
                  devices: [0, 1]
                  programs: {score: python3 score.py}
                inbox: in
                """);
        Settings settings = parse("--config=" + file, "-pprograms[a.b]=echo x=1");
        assertThat(settings.world().getLauncher()).isEqualTo(LauncherKind.SRUN);
        assertThat(settings.world().getDevices()).isEqualTo("0,1");
        assertThat(settings.world().getPrograms()).isEqualTo(Map.of("score", "python3 score.py", "a.b", "echo x=1"));
        assertThat(settings.others()).isEqualTo(Map.of("inbox", "in"));
    }

    @Test
    void textArrivesAsWrittenAndTheComponentsOwnOptionsAreLeftToCamel() {
        Settings settings = parse("-presultRegex=#(\\d+) {{x}}", "-pmaxPayloadBytes=5000000000", "-plazy-launch=true");
        assertThat(settings.world().getResultRegex()).isEqualTo("#(\\d+) {{x}}");
        assertThat(settings.world().getMaxPayloadBytes()).isEqualTo(5_000_000_000L);
        assertThat(settings.others()).containsOnlyKeys("lazy-launch");
        assertThat(Settings.isComponentOption("lazy-launch")).isTrue();
        assertThat(settings.launchesEarly()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -pranks=many                   | -p ranks: "many" is not a whole number
            -plauncher=ssh                 | not one of [mpirun, srun
            -pidleTimeout=5                | not a time
            -pkeepLauncherEnvironment=yes  | not one of [true, false]
            -pprograms=echo                | option[name]=value
            --ranks=0                      | expected 1 or more
            --config=absent.yaml           | absent.yaml: no such file
            --config=.                     | is a folder
            """)
    void aWrongValueIsBadInputThatSaysWhatIsExpected(String argument, String message) {
        assertThatThrownBy(() -> parse(argument))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMisspeltOptionGetsASuggestion() {
        assertThat(Settings.unknownOption("maxInFligth")).hasMessageEndingWith("did you mean maxInFlight?");
    }
}
