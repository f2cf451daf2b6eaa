package io.github.camelmpi.it.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The independent reader and writer. */
public final class H5py {

    /** A Python with h5py, NumPy, pandas and safetensors. */
    public static final String PYTHON = System.getProperty("camelmpi.checkout") + "/integration-tests/python";

    private static final String PRELUDE = """
            import os, sys, h5py, numpy as np
            path = sys.argv[1]
            def same(dataset, expected, dtype):
                assert dataset.dtype == np.dtype(dtype), (dataset.name, dataset.dtype)
                assert dataset.shape == np.shape(expected), (dataset.name, dataset.shape)
                np.testing.assert_array_equal(dataset[()], np.asarray(expected, dtype), dataset.name)
            """;

    private H5py() {}

    /** Runs Python assertions, with the file open as {@code f}. */
    public static void check(Path file, String assertions) throws IOException, InterruptedException {
        run(PYTHON, "-c", PRELUDE + "f = h5py.File(path, 'r')\n" + assertions, file.toString());
    }

    /** Runs Python that fills the new file {@code f}. */
    public static Path create(Path file, String statements) throws IOException, InterruptedException {
        String script = PRELUDE + "f = h5py.File(path, 'w')\n" + statements + "\nf.close()";
        run(PYTHON, "-c", script, file.toString());
        return file;
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public static String run(String... command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(command));
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
