package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CamelMainExampleTest {

    @Test
    void anApplicationThatNamesOnlyOurArtifactRunsOnMpiAndLoadsNoNativeLibrary(@TempDir Path folder) throws Exception {
        OutsideProject example = OutsideProject.build("camel-main", folder);
        Path output = folder.resolve("output");
        Path libraries = folder.resolve("libraries.log");

        Process host = example.java(output, "-Xlog:library=info:file=" + libraries, "-jar", "target/pi.jar");
        try {
            assertThat(host.waitFor()).as(() -> contentOf(output.toFile())).isZero();
        } finally {
            host.destroyForcibly();
        }

        assertThat(output).content().contains("pi = 3.14159265358");
        assertThat(Files.readAllLines(libraries))
                .filteredOn(line -> line.contains("Loaded library"))
                .isNotEmpty()
                .map(line -> line.replaceAll(".*Loaded library (.*), handle.*", "$1"))
                .map(library -> Path.of(System.getProperty("java.home"), "lib").resolve(library))
                .allMatch(library -> library.startsWith(System.getProperty("java.home")) && Files.exists(library));
        assertThat(example.resolve("target/lib").toFile().list())
                .anyMatch(jar -> jar.startsWith("camel-mpi-component"))
                .noneMatch(jar -> jar.matches("(spring|micrometer|openmpi|jhdf5).*"));
    }
}
