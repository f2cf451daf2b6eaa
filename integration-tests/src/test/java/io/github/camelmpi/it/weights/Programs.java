package io.github.camelmpi.it.weights;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.hdf5.H5py;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the command line, and the independent programs that check what it wrote. */
final class Programs {

    static final Path CHECKOUT = Path.of(System.getProperty("camelmpi.checkout"));

    /** Debian's own, which has its h5py. */
    static final String PYTHON = H5py.PYTHON;

    record Ended(int status, String out, String err) {}

    private Programs() {}

    /** Runs Python that can use NumPy, h5py and reference.py; a failed assertion there fails the test. */
    static void python(Path folder, String script) throws Exception {
        Ended python = run(folder, List.of(PYTHON, "-B", "-c", "from reference import *\n" + script));
        assertThat(python.status()).as(python.err()).isZero();
    }

    /** The command that starts the command line from the tests' own classes, with the start script's collector. */
    static List<String> camelMpi(String... arguments) {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                "io.github.camelmpi.cli.Main");
        return Stream.concat(java, Stream.of(arguments)).toList();
    }

    static Ended run(Path folder, List<String> command) throws IOException, InterruptedException {
        Path out = Files.createTempFile("out", ".txt");
        Path err = Files.createTempFile("err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .put(
                        "PYTHONPATH",
                        CHECKOUT.resolve("integration-tests/src/test/resources/weights")
                                .toString());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        try {
            return new Ended(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroy();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
