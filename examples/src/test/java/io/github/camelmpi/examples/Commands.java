package io.github.camelmpi.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.nio.file.Files;
import java.nio.file.Path;

/** Runs an example as its user would. */
public final class Commands {

    private static final Path CHECKOUT = Path.of(System.getProperty("camelmpi.checkout"));

    /** A Python with h5py and NumPy. */
    public static final String PYTHON = CHECKOUT + "/integration-tests/python";

    private Commands() {}

    /** Runs a command in an example's folder, and returns what it printed. It must succeed. */
    public static String run(String example, Path log, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        Process process = builder.directory(
                        CHECKOUT.resolve("examples").resolve(example).toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(() -> contentOf(log.toFile())).isZero();
        } finally {
            process.destroy();
        }
        return Files.readString(log);
    }
}
