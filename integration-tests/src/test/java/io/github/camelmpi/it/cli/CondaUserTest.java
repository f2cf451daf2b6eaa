package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.collective.Platforms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A user without root or Debian's packages, who has only conda-forge's Open MPI and JDK. */
@Tag("full")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class CondaUserTest {

    private static final String MAP_AND_SWEEP = """
            echo '{"x": 3}' | "$CLI" map --ranks 2 -- echo {x}
            echo 'hyperparameter: {x: {domain: categorical, data: [5, 2, 7], type: int}}' >space.yaml
            "$CLI" sweep space.yaml --ranks 2 --solver grid --out sweep -- echo {x} >&2
            """;

    private static final String TWO_RANKS_OF_OPEN_MPI_5 =
            "echo 1 | \"$CLI\" map --ranks 2 --mpi-ranks 2 -- printenv OMPI_COMM_WORLD_SIZE";

    private static Path folder;
    private static String path;

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    static void install(@TempDir Path temporary) throws Exception {
        folder = temporary;
        Path script = Invocation.CHECKOUT.resolve("integration-tests/platforms/conda-user.sh");
        new Invocation(folder, Map.of(), List.of(script.toString(), folder + "/conda")).exitsWith(0);
        // The system's ordinary tools, without its Java, its MPI, or a way to install anything.
        Invocation.shell(folder, """
                        set -e; mkdir tools; ln -s /usr/bin/* tools/; ln -sf "$(command -v mvn)" tools/
                        rm -f tools/{java*,jar,mpi*,ompi*,orte*,apt*,dpkg*,sudo}
                        mkdir -p jhdf5/jni; cp -L $(dpkg -L libsis-jhdf5-jni libsis-base-jni | grep '[.]so$') jhdf5/jni
                        cp -L /usr/share/java/{sis-jhdf5,sis-base,commons-io,commons-lang3}.jar jhdf5/
                        """).exitsWith(0);
        path = folder + "/conda/bin:" + folder + "/tools";
    }

    /** The words that run a command where the system has no jhdf5. */
    private static List<String> withoutJhdf5() {
        List<String> words = new ArrayList<>(List.of("unshare", Distribution.AS_ROOT ? "-m" : "-rm", "sh", "-ec"));
        words.addAll(List.of("mount --bind /dev/null /usr/share/java/sis-jhdf5.jar; exec \"$@\"", "sh"));
        return words;
    }

    @Test
    void theDistributionMapsAndSweepsAndJhdf5EnablesTheRest() throws Exception {
        Platforms.foreignJdk();
        Distribution distribution = new Distribution(folder);
        Map<String, String> bare = Map.of("PATH", path);
        assertMappedAndSwept(distribution.shell(withoutJhdf5(), bare, MAP_AND_SWEEP), distribution.home());
        assertThat(distribution
                        .shell(withoutJhdf5(), bare, "\"$CLI\" doctor")
                        .exitsWith(1)
                        .out())
                .contains("foreign", "completed a collective", "CAMEL_MPI_JHDF5", "1 check failed");
        assertThat(distribution
                        .shell(withoutJhdf5(), bare, TWO_RANKS_OF_OPEN_MPI_5)
                        .exitsWith(0)
                        .out())
                .isEqualTo("{\"index\":0,\"result\":2}\n");

        Map<String, String> more = Map.of("PATH", path, "CAMEL_MPI_JHDF5", folder + "/jhdf5");
        assertThat(distribution
                        .shell(withoutJhdf5(), more, "\"$CLI\" doctor")
                        .exitsWith(0)
                        .out())
                .contains("read it back");
    }

    /** It runs as the tests' own user, whose Maven is set up, but with no way to install a package. */
    @Test
    void aFreshCloneBuildsWithWhatThereIsAndAgainWhenJhdf5Comes() throws Exception {
        Path work = Files.createDirectory(folder.resolve("work"));
        new Invocation(work, Map.of(), List.of("git", "clone", "-q", Invocation.CHECKOUT.toString(), "my clone"))
                .exitsWith(0);
        Invocation first = inClone(work, "", MAP_AND_SWEEP);
        assertMappedAndSwept(first, work);
        assertThat(first.err()).contains("Building without HDF5");

        assertThat(inClone(work, folder + "/jhdf5", "\"$CLI\" doctor")
                        .exitsWith(0)
                        .out())
                .contains("foreign", "read it back");
    }

    private static Invocation inClone(Path work, String jhdf5, String script) throws Exception {
        List<String> command = withoutJhdf5();
        command.addAll(List.of("env", "-u", "JAVA_HOME", "-u", "CAMEL_MPI_JAR", "PATH=" + path, "bash", "-ec", script));
        return new Invocation(
                work,
                Map.of(
                        "CLI",
                        work + "/my clone/bin/camel-mpi",
                        "CAMEL_MPI_JHDF5",
                        jhdf5,
                        "XDG_CACHE_HOME",
                        work + "/cache"),
                command);
    }

    private static void assertMappedAndSwept(Invocation commands, Path where) throws Exception {
        assertThat(commands.exitsWith(0).out()).isEqualTo("{\"index\":0,\"result\":3}\n");
        assertThat(where.resolve("sweep/best.json")).content().containsPattern("\"x\" ?: ?2\\b");
    }
}
