package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands say when the process lacks room, descriptors or a real file. */
class ResourceLimitsTest {

    private static final String WEIGHTS = "$CLI weights --segments segments.csv --ranks 1 --electrodes ";

    @TempDir
    Path folder;

    @BeforeEach
    void copyInputs() throws Exception {
        Invocation.shell(folder, "cp -r '" + Invocation.CHECKOUT + "'/integration-tests/fixtures/{inputs,ee2006b}/* .")
                .exitsWith(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$CLI sweep small.yaml --launcher embedded --out out -- echo 1",
                WEIGHTS + "electrodes.csv --out new.h5",
                "$CLI inspect weights.h5 --ranks 1",
                "$CLI completion"
            })
    void aResultThatCannotBePrintedIsAFailure(String command) throws Exception {
        assertThat(Invocation.shell(folder, command + " >/dev/full")
                        .exitsWith(1)
                        .err())
                .contains("cannot write to standard output: No space left");
    }

    @Test
    void aPipeInPlaceOfAFileIsNamed() throws Exception {
        assertThat(Invocation.shell(folder, WEIGHTS + "<(cat electrodes.csv) --out new.h5")
                        .exitsWith(2)
                        .err())
                .contains("/dev/fd/", "is a pipe", "save it as a file");
    }

    @Test
    void tooFewDescriptorsAreNamed() throws Exception {
        assertThat(Invocation.shell(folder, "ulimit -n 40; echo 1 | $CLI map -- cat")
                        .exitsWith(1)
                        .err())
                .contains("the limit on open files is 40", "Raise it");
    }

    @Test
    @Tag("full")
    void aFullTemporaryFolderIsNamed() throws Exception {
        String script = "mount -t tmpfs -o size=4k tmpfs /mnt; head -c 4096 /dev/zero >/mnt/filler;"
                + " echo 1 | TMPDIR=/mnt $CLI map -- cat";

        assertThat(Invocation.shell(folder, "unshare --mount bash -c '" + script + "'")
                        .exitsWith(1)
                        .err())
                .contains("in /mnt", "No space left", "set TMPDIR")
                .doesNotContain("Exception");
    }
}
