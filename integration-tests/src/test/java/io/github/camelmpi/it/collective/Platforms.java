package io.github.camelmpi.it.collective;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.world.LaunchConfiguration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Points a world at another transport, Open MPI or processor. What is missing is installed into the user's cache. */
public final class Platforms {

    private Platforms() {}

    /** The foreign transport on the machine's Open MPI. Skips the test where there is no JDK that could build it. */
    public static void foreign(LaunchConfiguration configuration) {
        configuration.setJava(foreignJdk());
        configuration.setTransport(TransportKind.FOREIGN);
    }

    /** conda-forge's Open MPI 5, which has no bindings. The choice of transport is left to the launcher. */
    public static void openMpi5(LaunchConfiguration configuration) {
        configuration.setJava(foreignJdk());
        configuration.setMpirun(ask("integration-tests/platforms/conda-mpi.sh", "openmpi", "5"));
    }

    /** conda-forge's MPICH. */
    public static void mpich(LaunchConfiguration configuration) {
        configuration.setJava(foreignJdk());
        configuration.setMpirun(ask("integration-tests/platforms/conda-mpi.sh", "mpich", "5"));
    }

    /** Debian's ARM64 Java and Open MPI under QEMU. */
    public static void arm64(LaunchConfiguration configuration) {
        configuration.setJava(ask("integration-tests/platforms/arm64.sh"));
        configuration.setEnvironment(Map.of(
                "OMPI_MCA_btl",
                "self,vader",
                "OMPI_MCA_pml",
                "ob1",
                "OMPI_MCA_btl_vader_single_copy_mechanism",
                "none"));
    }

    /** The JDK that built the foreign transport. Skips the test where there is none. */
    public static String foreignJdk() {
        String jdk = ask("bin/lib/foreign.sh", "--jdk");
        assumeFalse(jdk.isEmpty(), "there is no JDK 22 or newer, so this build lacks the foreign transport");
        return jdk;
    }

    private static String ask(String script, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                "bash", Path.of(System.getProperty("camelmpi.checkout"), script).toString());
        command.command().addAll(List.of(arguments));
        try {
            Process process = command.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(process.onExit().join().exitValue())
                    .as(script + " said: " + output)
                    .isZero();
            return output.substring(output.lastIndexOf('\n') + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
