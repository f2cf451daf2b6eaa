package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.hdf5.H5py;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two hosts in one folder, on a file system whose locks do not reach from one machine to the other. */
class LocalLocksTest {

    private static final String HELD = "sh -c 'touch started; until [ -e go ]; do sleep 0.1; done; echo 1'";

    private static String elsewhere;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileStandIn(@TempDir Path build) throws Exception {
        String source = Path.of(
                        LocalLocksTest.class.getResource("other_machine.c").toURI())
                .toString();
        String library = build.resolve("other_machine.so").toString();
        H5py.run("gcc", "-shared", "-fPIC", "-o", library, source, "-ldl");
        elsewhere = "LD_PRELOAD='" + library + "' ";
    }

    @Test
    void aWriteLeavesTheLiveDraftOfAnotherHost() throws Exception {
        try (Invocation first = Invocation.shell(folder, write("first", HELD))) {
            first.awaitUntil(() -> Files.exists(folder.resolve("started")));

            Invocation.shell(folder, elsewhere + write("second", "echo 2")).exitsWith(0);
            Files.createFile(folder.resolve("go"));

            first.exitsWith(0);
        }
        H5py.check(folder.resolve("out/first.h5"), "same(f['data'], [1], 'i8')");
        H5py.check(folder.resolve("out/second.h5"), "same(f['data'], [2], 'i8')");
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("first.h5", "second.h5");
    }

    @Test
    void aSecondSweepInTheFolderIsRefused() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1]}}");
        String sweep = "$CLI sweep space.yaml --trials 1 --ranks 1 --out out -- ";
        try (Invocation first = Invocation.shell(folder, "exec " + sweep + HELD)) {
            first.awaitUntil(() -> Files.exists(folder.resolve("started")));

            Invocation second =
                    Invocation.shell(folder, elsewhere + sweep + "echo 2").exitsWith(2);
            Files.createFile(folder.resolve("go"));

            assertThat(second.err()).contains("process " + first.handle().pid());
            assertThat(first.exitsWith(0).out()).containsPattern("\"loss\" ?: ?1");
        }
    }

    private String write(String name, String program) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), """
                - from:
                    uri: timer:once?repeatCount=1&delay=0
                    steps:
                      - setBody: {constant: "[0]"}
                      - to: mpi:write:value?file=out/%s.h5
                """.formatted(name));
        return "$CLI run %s.yaml --once --ranks 1 -p \"programs[value]=%s\"".formatted(name, program);
    }
}
