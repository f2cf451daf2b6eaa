package io.github.camelmpi.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.OpenMpiSettings;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.launch.JobLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchersTest {

    private static final int CORES = 6;

    private final LaunchConfiguration options = new LaunchConfiguration();
    private final Map<String, String> environment = new HashMap<>();

    @Test
    void byDefaultThereIsOneLocalRankPerCore() {
        assertThat(layout()).isEqualTo(new JobLayout(Allocator.thisMachine(CORES), CORES, OptionalInt.empty(), false));
    }

    @Test
    void moreRanksThanCoresIsOversubscribed() {
        options.setRanks(CORES + 1);

        assertThat(layout().oversubscribed()).isTrue();
    }

    @Test
    void theSizeComesFromSlurm() {
        environment.putAll(Map.of("SLURM_JOB_ID", "7", "SLURM_JOB_NUM_NODES", "4", "SLURM_TASKS_PER_NODE", "8(x3),2"));
        assertThat(layout().size()).isEqualTo(26);
        environment.put("SLURM_NTASKS", "5");
        assertThat(layout().size()).isEqualTo(5);
        assertThat(layout().remote()).isTrue();
    }

    @Test
    void aShellThatKnowsOnlyItsJobsIdUsesThisMachinesCores() {
        environment.put("SLURM_JOB_ID", "7");

        assertThat(layout()).isEqualTo(new JobLayout(Allocator.thisMachine(CORES), CORES, OptionalInt.empty(), false));
    }

    @Test
    void anAllocationOfOneMachineIsLocalOnlyFromInsideIt() {
        environment.putAll(Map.of("SLURM_JOB_ID", "7", "SLURM_JOB_NUM_NODES", "1"));
        assertThat(layout().remote()).isTrue();
        environment.put("SLURMD_NODENAME", "node1");
        assertThat(layout().remote()).isFalse();
    }

    @Test
    void hostsAreRemoteUnlessAllAreThisMachine() {
        options.setHosts("localhost:3");
        assertThat(layout().remote()).isFalse();
        options.setHosts("localhost:3,node1:2");
        assertThat(layout().remote()).isTrue();
        assertThat(layout().size()).isEqualTo(5);
    }

    @Test
    void hostsGivenStraightToTheLauncherCountAsRemote() {
        options.setLauncherArguments("--hostfile mine");

        assertThat(layout().remote()).isTrue();
    }

    @Test
    void devicesGiveOneRankEachOnEveryMachine() {
        options.setDevices("0,1,2");
        assertThat(layout().size()).isEqualTo(3);
        options.setHosts("a:32,b:32");
        assertThat(layout().size()).isEqualTo(6);
        assertThat(layout().ranksPerMachine()).hasValue(3);
    }

    @Test
    void ranksGivenWithDevicesAreStillSpreadOverTheMachines() {
        options.setDevices("0,1");
        options.setHosts("a:32,b:32");
        options.setRanks(7);

        assertThat(layout().size()).isEqualTo(7);
        assertThat(layout().ranksPerMachine()).hasValue(4);
    }

    @Test
    void wrongOptionsAreRefusedByName() {
        refused(wrong -> wrong.setRanks(0), "ranks is 0");
        refused(wrong -> wrong.setHeap("512"), "heap is \"512\"");
        refused(wrong -> wrong.setJvmOptions("-Dx='a"), "jvmOptions");
        refused(wrong -> wrong.setJvmOptions("Xmx2g"), "jvmOptions");
        refused(wrong -> wrong.setLauncherArguments("-np 4"), "set ranks");
        refused(wrong -> wrong.setBindTo("--help"), "bindTo");
        refused(wrong -> wrong.setClasspath("no-such.jar"), "no-such.jar does not exist");
        refused(wrong -> wrong.getEnvironment().put("A=B", "c"), "A=B");
    }

    @Test
    void contradictoryOptionsAreRefusedNamingBoth() {
        refused(
                wrong -> {
                    wrong.setHosts("a");
                    wrong.setHostFile("b");
                },
                "hosts and hostFile");
        refused(
                wrong -> {
                    wrong.setHeap("1g");
                    wrong.setJvmOptions("-Xmx2g");
                },
                "heap and -Xmx");
        refused(
                wrong -> {
                    wrong.setHosts("a");
                    wrong.setLauncher(LauncherKind.SRUN);
                },
                "hosts does not go with launcher=srun");
    }

    @Test
    void theUsersOwnMpiSettingsWin(@TempDir Path home) throws IOException {
        Files.writeString(
                Files.createDirectory(home.resolve(".openmpi")).resolve("mca-params.conf"), "pml = ucx\n# btl = tcp\n");
        environment.putAll(Map.of("HOME", home.toString(), "OMPI_MCA_fcoll", "vulcan"));

        assertThat(OpenMpiSettings.defaults(false, layout().remote(), home, environment))
                .doesNotContainKeys("OMPI_MCA_fcoll", "OMPI_MCA_pml")
                .containsKeys("OMPI_MCA_btl", "OMPI_MCA_fbtl_posix_write_datasieving");
    }

    @Test
    void theNetworkIsLeftToOpenMpiWhenRanksMayBeRemote() {
        options.setHosts("a,b");

        assertThat(OpenMpiSettings.defaults(false, layout().remote(), Path.of("sessions"), environment))
                .doesNotContainKeys("OMPI_MCA_pml", "OMPI_MCA_btl")
                .containsEntry("OMPI_MCA_fcoll", "individual");
    }

    private JobLayout layout() {
        return Launchers.layout(options, environment, CORES);
    }

    private static void refused(Consumer<LaunchConfiguration> mistake, String message) {
        LaunchConfiguration wrong = new LaunchConfiguration();
        mistake.accept(wrong);
        assertThatThrownBy(() -> Launchers.of(wrong))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
