package io.github.camelmpi.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.OpenMpiSettings;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.launch.JobLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PropertyBindingSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @Test
    void aJobForEachMachineHasItsRanksUnlessATaskNeedsMore() {
        options.setHosts("a:4,b:2,c:2,d:1");

        assertThat(layout().jobsByMachine(1)).map(RankRange::size).containsExactly(4, 2, 2, 1);
        assertThat(layout().jobsByMachine(2)).map(RankRange::size).containsExactly(4, 2, 3);
        assertThat(layout().jobsByMachine(4)).map(RankRange::size).containsExactly(4, 5);
        assertThat(layout().jobsByMachine(9)).map(RankRange::size).containsExactly(9);
    }

    @Test
    void ranksFillTheMachinesInOrderAndASurplusIsSharedOut() {
        options.setHosts("a:2,b:2,c:2");
        options.setRanks(3);
        assertThat(layout().ranksByMachine()).containsExactly(entry("a", 2), entry("b", 1));

        options.setRanks(10);
        assertThat(layout().ranksByMachine()).containsExactly(entry("a", 4), entry("b", 3), entry("c", 3));
    }

    @Test
    void slurmsShortListsNameEveryNode() {
        environment.putAll(Map.of(
                "SLURM_JOB_ID",
                "7",
                "SLURM_JOB_NUM_NODES",
                "7",
                "SLURM_JOB_NODELIST",
                "gpu[08-10,12],r[1-2]n3,fat",
                "SLURM_TASKS_PER_NODE",
                "2(x6),1"));

        assertThat(layout().ranksByMachine())
                .containsExactly(
                        entry("gpu08", 2),
                        entry("gpu09", 2),
                        entry("gpu10", 2),
                        entry("gpu12", 2),
                        entry("r1n3", 2),
                        entry("r2n3", 2),
                        entry("fat", 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ranksPerJob=0 | ranksPerJob is 0",
                "ranks=4 ranksPerJob=2 bindTo=core | to the same cores",
                "ranks=4 ranksPerJob=2 launcherArguments=--host=a,b | must know each rank's machine",
                "ssh=login | set ranks",
                "launcher=embedded ssh=login | do not go with launcher=embedded",
                "launcher=sbatch hosts=a | set sbatch[nodelist]",
                "launcher=sbatch ranks=5 ranksPerJob=2 | leave ranks out",
                "launcher=sbatch minJobs=2 | expected 0 to 1 (maxJobs)",
                "launcher=sbatch maxJobs=0 | maxJobs is 0",
                "launcher=sbatch batchLauncher=embedded | expected mpirun or srun",
                "launcher=sbatch sbatch[ntasks]=4 | set ranksPerJob",
                "launcher=sbatch sbatch[p]=gpu | is not a long option",
                "launcher=sbatch ssh=login stage=no-such.py | no-such.py: no such file",
                "launcher=sbatch reconnectTimeout=10 | reconnectTimeout is 10 ms"
            })
    void whatAPoolCannotDoIsRefusedBeforeAnythingStarts(String given, String message) {
        refused(wrong -> set(wrong, given), message);
    }

    @ParameterizedTest
    @CsvSource({
        "launcher=sbatch, 1, 1",
        "launcher=sbatch ranks=8, 8, 8",
        "launcher=sbatch ranks=8 ranksPerJob=2, 8, 2",
        "launcher=sbatch ranksPerJob=4 maxJobs=3, 12, 4",
        "launcher=sbatch sbatch[nodes]=2 sbatch[ntasks-per-node]=3, 6, 6",
        "ssh=login ranks=5 ranksPerJob=2, 5, 2"
    })
    void aRemoteWorldHasItsSizeBeforeItConnects(String given, int size, int groupSize) {
        WorldConfiguration configuration = new WorldConfiguration();
        set(configuration, given);

        try (World world = World.create(configuration)) {
            assertThat(world.size()).isEqualTo(size);
            assertThat(world.groupSize(null)).isEqualTo(groupSize);
        }
    }

    private static void set(WorldConfiguration configuration, String options) {
        CamelContext context = new DefaultCamelContext();
        context.build();
        for (String option : options.split(" ")) {
            String[] parts = option.split("=", 2);
            PropertyBindingSupport.build().withMandatory(true).bind(context, configuration, parts[0], parts[1]);
        }
    }

    private JobLayout layout() {
        return Launchers.options(options, options.getRanks()).layout(environment, CORES);
    }

    private static void refused(Consumer<WorldConfiguration> mistake, String message) {
        WorldConfiguration wrong = new WorldConfiguration();
        mistake.accept(wrong);
        assertThatThrownBy(() -> World.create(wrong))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
