package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a world's options to the programs on its ranks, and their failures back. */
class ProgramOptionsTest {

    private final WorldConfiguration configuration = Tasks.on(LauncherKind.EMBEDDED);

    @Test
    void eachProgramFollowsItsOwnRule() {
        configuration.getPrograms().put("once", "echo loss=0.10000000000000000001 done");
        configuration.getPrograms().put("stays", "cat");
        configuration.setPersistentPrograms("stays");
        configuration.setResultRegex("loss=(\\S+)");
        configuration.useJsonTextForPrograms();

        try (World world = World.create(configuration)) {
            assertThat(run(world, "once", "1")).isEqualTo("0.10000000000000000001");
            assertThat(run(world, "stays", "\"loss=1\"")).isEqualTo("\"loss=1\"");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    cat  | other | .  | text | persistentPrograms names other, but the programs are [p]
                    cat  | ''    | .  | yaml | taskProperties[programJson] is "yaml", expected values or text
                    cat  | ''    | (  | text | resultRegex (: Unclosed group
                    a "b | ''    | .  | text | programs[p]: the command line has no closing "
                    """)
    void aWrongOptionFailsTheLaunch(String command, String persistent, String regex, String json, String message) {
        configuration.getPrograms().put("p", command);
        configuration.setPersistentPrograms(persistent);
        configuration.setResultRegex(regex);
        configuration.getTaskProperties().put("programJson", json);

        try (World world = World.create(configuration)) {
            assertThatThrownBy(world::start)
                    .isInstanceOf(WorldUnavailableException.class)
                    .hasMessageContaining(message);
        }
    }

    @ParameterizedTest
    @CsvSource({"130, true", "1, false"})
    void aFailureHasItsReasonAndTellsOfASignal(int status, boolean signalled) {
        String command = "sh -c 'exit " + status + "'";
        configuration.getPrograms().put("p", command);

        try (World world = World.create(configuration)) {
            assertThatThrownBy(() -> run(world, "p", "1")).isInstanceOfSatisfying(TaskFailedException.class, failed -> {
                assertThat(failed.reason()).isEqualTo("`" + command + "` exited with status " + status);
                assertThat(failed.stoppedBySignal()).isEqualTo(signalled);
            });
        }
    }

    private static Object run(World world, String task, String input) {
        return world.submit(TaskSpec.of(task), input).join().get();
    }
}
