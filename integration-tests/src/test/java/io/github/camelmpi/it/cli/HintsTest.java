package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Open MPI is asked to print the hints that it takes when it opens a file. */
@Tag("debian")
class HintsTest {

    @TempDir
    Path folder;

    @Test
    void hintsReachMpiIoThroughTheBindings() throws Exception {
        assertHintsArrive("-p transport=openmpi");
    }

    @Test
    void hintsReachMpiIoThroughTheForeignTransport() throws Exception {
        WorldConfiguration foreign = new WorldConfiguration();
        Platforms.foreign(foreign);
        assertHintsArrive("-p transport=foreign -p 'java=" + foreign.getJava() + "'");
    }

    private void assertHintsArrive(String options) throws Exception {
        Files.writeString(folder.resolve("s.csv"), "id,section,x,y,z\n1,0,0,0,0\n2,0,0,9,0\n");
        Files.writeString(folder.resolve("e.csv"), "name,x,y,z\ntip,1,1,1\n");
        Files.writeString(folder.resolve("routes.yaml"), """
                - route:
                    from:
                      uri: timer:once?repeatCount=1&delay=0
                      steps:
                        - to: {uri: "mpi-weights:w.h5?segments=s.csv&electrodes=e.csv&hints.cb_buffer_size=123456"}
                """);

        Invocation run = Invocation.shell(
                        folder,
                        "OMPI_MCA_io_ompio_verbose_info_parsing=1 \"$CLI\" run routes.yaml --once --ranks 2 " + options)
                .exitsWith(0);

        assertThat(run.err()).contains("cb_buffer_size value 123456");
    }
}
