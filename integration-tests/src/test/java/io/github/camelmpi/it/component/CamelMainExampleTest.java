package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CamelMainExampleTest {

    @Test
    void anApplicationThatNamesOnlyOurArtifactRunsOnMpiAndLoadsNoNativeLibrary(@TempDir Path folder) throws Exception {
        OutsideProject example = OutsideProject.build("camel-main", folder);
        Path libraries = folder.resolve("libraries.log");

        String output = example.runJava("-Xlog:library=info:file=" + libraries, "-jar", "target/pi.jar");

        assertThat(output).contains("pi = 3.14159265358");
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
