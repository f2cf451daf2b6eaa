package io.github.camelmpi.examples.aggregator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.examples.Commands;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SensorArchiveTest {

    private static final String SUMMARISE = """
            import sys, pathlib, h5py
            for path in sorted(pathlib.Path(sys.argv[1]).glob('*/*')):
                f = h5py.File(path)
                print(path.parent.name, *f, *set(f['sensor'].asstr()[()]), len(f['at']), f['celsius'][-1], f['alarm'][()].sum())
            """;

    @Test
    void eachSensorsReadingsEndInOneFile(@TempDir Path folder) throws Exception {
        SensorArchive.main(new String[] {folder.toString()});

        Process h5py = new ProcessBuilder(Commands.PYTHON, "-c", SUMMARISE, folder.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(h5py.getInputStream().readAllBytes(), UTF_8)).isEqualTo("""
                inlet alarm at celsius sensor inlet 500 82.375 19
                outlet alarm at celsius sensor outlet 500 87.375 59
                """);
    }
}
