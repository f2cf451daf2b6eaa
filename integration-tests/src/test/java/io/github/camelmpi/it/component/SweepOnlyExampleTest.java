package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepOnlyExampleTest {

    @Test
    @Tag("full")
    void anApplicationWithItsOwnCamelRunsASweepWithoutTheOtherProducts(@TempDir Path folder) throws Exception {
        OutsideProject example = OutsideProject.build("sweep-only", folder);

        assertThat(example.runJava("-jar", "target/minimise.jar")).contains("lowest at {x=3}");

        assertThat(example.resolve("out/report.html")).isNotEmptyFile();
        assertThat(example.resolve("target/lib").toFile().list())
                .anyMatch(jar -> jar.startsWith("camel-mpi-sweep"))
                .noneMatch(jar -> jar.matches("camel-mpi-(weights|routes|cli).*|.*(quartz|picocli).*"));
    }
}
