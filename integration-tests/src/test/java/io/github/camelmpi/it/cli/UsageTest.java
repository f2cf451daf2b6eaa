package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mapp                                | Did you mean: camel-mpi map
            map cat                             | go after --
            map --timeout 30 -- cat             | is not a time
            map --input absent -- cat           | absent: no such file
            map -- no-such-program              | not on PATH
            map -p rankz=2 -- cat               | did you mean ranks?
            run broken.yaml                     | broken.yaml
            run unknown.yaml                    | nowhere
            """)
    void badUsageOrInputExitsWith2AndNamesTheCause(String arguments, String message) throws Exception {
        Files.writeString(folder.resolve("broken.yaml"), "- route:\n    form: {uri: 'timer:a'}\n");
        Files.writeString(
                folder.resolve("unknown.yaml"), "- route:\n    from: {uri: 'nowhere:a', steps: [stop: {}]}\n");
        Invocation command = Invocation.shell(folder, "$CLI " + arguments).exitsWith(2);
        assertThat(command.err()).contains(message).doesNotContain("\tat ");
        assertThat(command.out()).isEmpty();
    }

    @Test
    void theScriptWorksThroughALinkInAFolderWithSpaces() throws Exception {
        Invocation help =
                Invocation.shell(folder, "mkdir 'my bin' && ln -s $CLI 'my bin/cm' && 'my bin/cm' map --help");
        assertThat(help.exitsWith(0).out()).contains("--ranks", "--persistent");
    }

    @Test
    void doctorLaunchesRanksAndWritesAFileAndLeavesNothing() throws Exception {
        Invocation doctor =
                Invocation.start(folder, "doctor", "--setup", "--ranks=2").exitsWith(0);
        assertThat(doctor.out()).contains("2 ranks on", "read it back", "Everything works");
        assertThat(folder.toFile().list()).allMatch(name -> name.startsWith("std"));
    }

    @Test
    void doctorSaysHowToMendAnotherMpi() throws Exception {
        Path mpirun = Files.writeString(folder.resolve("mpirun"), "#!/bin/sh\necho Platform MPI 9\n");
        assertThat(mpirun.toFile().setExecutable(true)).isTrue();
        Invocation doctor =
                Invocation.start(folder, "doctor", "-pmpirun=" + mpirun).exitsWith(1);
        assertThat(doctor.out()).contains("FAIL", "is neither Open MPI nor of the MPICH family", "first on PATH");
    }
}
