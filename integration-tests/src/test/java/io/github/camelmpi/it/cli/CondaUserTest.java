package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.it.hdf5.H5py;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An ordinary user who has only conda-forge's JDK, Maven and MPI, on a system without jhdf5. */
@Tag("full")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class CondaUserTest {

    private static final String HIDE_JHDF5 = "mount --bind /dev/null /usr/share/java/sis-jhdf5.jar; ";

    private static Path folder;
    private static Distribution user;

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    static void install(@TempDir Path temporary) throws Exception {
        Platforms.foreignJdk();
        folder = temporary;
        user = new Distribution(folder);
        String script = Invocation.CHECKOUT + "/integration-tests/platforms/conda-user.sh";
        for (String mpi : List.of("openmpi", "mpich")) {
            new Invocation(folder, Map.of(), List.of(script, folder + "/" + mpi, mpi + "=5")).exitsWith(0);
        }
        // The system's ordinary tools, without its Java, MPI and HDF5, or a way to install packages.
        Invocation.shell(folder, """
                        set -e; mkdir tools; ln -s /usr/bin/* tools/; ln -sf "$(command -v micromamba)" tools/
                        rm -f tools/{java*,jar,mvn,mpi*,ompi*,orte*,h5*,apt*,dpkg*,sudo}
                        git clone -q --bare "$(dirname "$CLI")/.." origin.git; chmod -R a+rX origin.git
                        """).exitsWith(0);
    }

    private static Invocation run(String mpi, boolean network, String script) throws Exception {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.keySet().removeIf(name -> !name.matches("(?i)SSL_CERT_FILE|\\w+_proxy"));
        variables.put("PATH", folder + "/" + mpi + "/bin:" + folder + "/tools");
        // conda-forge's JDK trusts only its own list of authorities, which may lack the site's.
        variables.put(
                "MAVEN_OPTS",
                "-Djavax.net.ssl.trustStore=" + System.getProperty("java.home") + "/lib/security/cacerts"
                        + " -Duser.home=" + folder + "/maven");
        String namespaces = (Distribution.AS_ROOT ? "-m" : "-rm") + (network ? "" : "n");
        String prepare = HIDE_JHDF5 + (network ? "" : "ip link set lo up; ");
        return user.shell(
                List.of("unshare", namespaces, "sh", "-ec", prepare + "exec \"$@\"", "sh"), variables, script);
    }

    @ParameterizedTest
    @CsvSource({"openmpi, Open MPI 5", "mpich, MPICH 5"})
    void theArchiveRunsTheDemoWithoutANetwork(String mpi, String title) throws Exception {
        assertThat(run(mpi, false, "\"$CLI\" doctor").exitsWith(0).out()).contains(title, "foreign", "HDF Group");
        assertThat(run(
                                mpi,
                                false,
                                "echo 1 | \"$CLI\" map --ranks 2 --mpi-ranks 2 -- sh -c 'echo $OMPI_COMM_WORLD_SIZE$PMI_SIZE'")
                        .exitsWith(0)
                        .out())
                .isEqualTo("{\"index\":0,\"result\":2}\n");

        run(mpi, false, "\"$CLI\" demo --out " + mpi).exitsWith(0);

        assertHoldsWeights(user.home().resolve(mpi));
    }

    /** The tests that it picks need each of the tools that bin/test installs. */
    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void aCloneRunsTheReadmesTwoCommands(String mpi) throws Exception {
        Invocation.shell(folder, "mkdir -p -m 777 maven").exitsWith(0);
        String script = """
                git config --global safe.directory '*'; git clone -q ../origin.git "clone %s"; cd "clone %<s"
                bin/camel-mpi demo --out demo
                bin/test -Dquick -Dtest=MpirunContractTest,MpirunHdf5Test,TensorsTest -Dsurefire.failIfNoSpecifiedTests=false
                """.formatted(mpi);

        assertThat(run(mpi, true, script).exitsWith(0).out())
                .containsPattern("Failures: 0, Errors: 0, .*MpirunHdf5Test");
        assertHoldsWeights(user.home().resolve("clone " + mpi + "/demo"));
    }

    private static void assertHoldsWeights(Path demo) throws Exception {
        H5py.check(
                demo.resolve("weights.h5"),
                "assert all(p['scaling_factors'][:, :-1].any() for p in f['electrodes'].values() if 'scaling_factors' in p) and len(f['electrodes']) > 1");
    }
}
