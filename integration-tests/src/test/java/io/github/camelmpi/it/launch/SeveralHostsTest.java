package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.it.cli.MpiProgram;
import io.github.camelmpi.it.collective.Platforms;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.LaunchConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line on three hosts, with the host JVM on a fourth, so that the link is TCP. */
@Tag("full")
class SeveralHostsTest {

    private static final String ON_THREE = " -p hosts=node1,node2,node3";
    private static final String MAP = "seq 12 | camel-mpi map";
    private static final String WHERE = " -- sh where.sh";
    private static final String WEIGHTS = "camel-mpi weights --electrodes electrodes.csv --segments segments.csv";

    @TempDir
    static Path shared;

    private static Cluster cluster;
    private Path folder;

    @BeforeAll
    static void startTheCluster() throws IOException {
        cluster = new Cluster(shared);
    }

    @AfterAll
    static void stopTheCluster() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = cluster.newFolder();
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        cluster.run("ip link set node1 up && ip link set node3 up");
        cluster.awaitNoJob();
        assertThat(cluster.leftovers()).isEmpty();
    }

    @Test
    void theDemoRunsAcrossThreeHosts() throws Exception {
        cluster.run("camel-mpi demo --out demo" + ON_THREE);

        assertThat(cluster.run("h5dump --header demo/weights.h5")).contains("scaling_factors");
        assertThat(folder.resolve("demo/best.json")).isNotEmptyFile();
        List<String> trials = Files.readAllLines(folder.resolve("demo/trials.csv"));
        int rank = List.of(trials.get(0).split(",")).indexOf("rank");
        assertThat(trials.stream().skip(1).map(trial -> trial.split(",")[rank])).containsOnly("0", "1", "2");
    }

    @Test
    void aHostFilePlacesTheRanksWhichGetTheirEnvironment() throws Exception {
        Files.writeString(folder.resolve("hosts.txt"), "node2 slots=2\r\nnode3\r\n");

        Cluster.Command map = cluster.start(MAP + " -p hostFile=hosts.txt -p 'environment[OWN]=a b'" + WHERE);
        cluster.awaitRanks(map, 3);

        assertThat(cluster.results(map)).hasSize(12).containsOnly("node2 0/3 a b", "node2 1/3 a b", "node3 2/3 a b");
    }

    @Test
    void openMpi5ReachesTheHostsToo() throws Exception {
        LaunchConfiguration five = new LaunchConfiguration();
        Platforms.openMpi5(five);

        Cluster.Command map = cluster.start(MAP + ON_THREE + " "
                + CommandLines.quote(List.of("-p", "mpirun=" + five.getMpirun(), "-p", "java=" + five.getJava()))
                + WHERE);
        cluster.awaitRanks(map, 3);

        assertThat(cluster.results(map)).containsOnly("node1 0/3", "node2 1/3", "node3 2/3");
    }

    @Test
    void anMpiProgramSpansTheHostsAndIsKilledOnAllOfThem() throws Exception {
        MpiProgram.buildIn(folder);
        String map =
                "seq 2 | camel-mpi map --result text --out out --mpi-ranks 3 --devices 5 --gpus-per-task 1" + ON_THREE;
        assertThat(cluster.results(cluster.start(map + " -- ./places")))
                .map(places -> places.replaceAll(" core=\\d+", ""))
                .containsExactly(
                        "node1 cores=1 gpu=5;node2 cores=1 gpu=5;node3 cores=1 gpu=5",
                        "node1 cores=1 gpu=5;node2 cores=1 gpu=5;node3 cores=1 gpu=5");
        assertThat(cluster.run("camel-mpi log out 1")).contains("node3");

        Files.delete(folder.resolve("go"));
        assertThat(cluster.start(map + " --timeout 5s -- sh where.sh").status()).isOne();
    }

    @Test
    void coresThatNoOneMachineHasAreRefused() throws Exception {
        Cluster.Command map = cluster.start(MAP + ON_THREE + " --cpus-per-task 2" + WHERE);
        assertThat(map.status()).isEqualTo(2);
        assertThat(map.errors()).contains("can never start with cpusPerTask=2");
    }

    @Test
    void everyHostGetsOneRankPerDevice() throws Exception {
        Cluster.Command map = cluster.start(MAP + " -p hosts=node1:8,node2:8 --devices 3,5" + WHERE);
        cluster.awaitRanks(map, 4);

        assertThat(cluster.results(map))
                .containsOnly("node1 0/4 gpu 3", "node1 1/4 gpu 5", "node2 2/4 gpu 3", "node2 3/4 gpu 5");
    }

    @ParameterizedTest
    @CsvSource({"node3, 2", "node1, 0"})
    void workGoesOnWhenAHostThatWasCutOffComesBack(String node, int rank) throws Exception {
        Cluster.Command map =
                cluster.start(MAP + ON_THREE + " -p ranksPerJob=3 -p heartbeatTimeout=10s -p maxRestarts=50" + WHERE);
        cluster.awaitRanks(map, 3);

        cluster.run("ip link set " + node + " down");
        await().atMost(Cluster.DEADLINE).until(() -> map.errors().contains("rank " + rank + " (" + node + ")"));
        cluster.run("ip link set " + node + " up");

        assertThat(cluster.results(map)).hasSize(12);
    }

    @Test
    void workFailsNamingAHostThatStaysCutOffWhoseRankEndsByItself() throws Exception {
        Cluster.Command map =
                cluster.start(MAP + ON_THREE + " -p ranksPerJob=3 -p heartbeatTimeout=10s -p maxRestarts=1" + WHERE);
        cluster.awaitRanks(map, 3);

        cluster.run("ip link set node3 down");

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("node3: No route to host");
        cluster.awaitNoJob();
    }

    @Test
    void withAJobOnEachHostOneThatStaysCutOffIsLeftOutAndTheOthersNeverNotice() throws Exception {
        Cluster.Command map = cluster.start(MAP + ON_THREE + " -p heartbeatTimeout=10s -p maxRestarts=1" + WHERE);
        cluster.awaitRanks(map, 3);
        String others = cluster.run("cat pid.0 pid.1");

        cluster.run("ip link set node3 down");
        cluster.awaitLog(map, "node3 (rank 2) is left out");

        assertThat(cluster.run("cat pid.0 pid.1")).isEqualTo(others);
        assertThat(cluster.results(map)).hasSize(12).containsOnly("node1 0/3", "node2 1/3");
    }

    @Test
    void aHostOnWhichEveryRankDiesIsLeftOutAndCostsNoTask() throws Exception {
        Files.writeString(folder.resolve("faulty.sh"), """
            [ "$(uname -n)" != node2 ] || kill -KILL $PPID
            sleep 1
            echo 1
            """);

        Cluster.Command map =
                cluster.start("seq 60 | camel-mpi map -p hosts=node1,node2 -p maxRestarts=2 -- sh faulty.sh");

        assertThat(map.succeed()).hasLineCount(60);
        assertThat(map.errors()).contains("node2 (rank 1) is left out");
    }

    @Test
    void nothingOutlivesAKilledHostOnAnyMachine() throws Exception {
        Cluster.Command map =
                cluster.start("seq 12 >in; echo $$ >host; exec camel-mpi map --input in" + ON_THREE + WHERE);
        cluster.awaitRanks(map, 3);

        cluster.run("kill -STOP $(cat pid.0) && kill -KILL $(cat host)");

        cluster.awaitNoJob();
        assertThat(cluster.run("remote-shell node1 ls /dev/shm")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true | -p sharedDirectory=/tmp/mine | the launch files at /tmp/mine/",
                "cd /tmp/mine | -p ranks=1 | the working directory at /tmp/mine"
            })
    void whatAHostCannotSeeIsNamedAtLaunch(String before, String option, String missing) throws Exception {
        Cluster.Command map = cluster.start(
                "mkdir -p /tmp/mine && " + before + " && " + MAP + " -p hosts=node2 " + option + " -- cat");

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("host node2 cannot see " + missing);
    }

    @Test
    void threeHostsWriteTheSameFileAsOne() throws Exception {
        writeCircuit();

        cluster.run(WEIGHTS + " --out one.h5 --ranks 1");
        cluster.run(WEIGHTS + " --out three.h5" + ON_THREE);

        assertThat(cluster.run("h5dump three.h5 | tail -n +2"))
                .contains("scaling_factors")
                .isEqualTo(cluster.run("h5dump one.h5 | tail -n +2"));
    }

    @Test
    void aWriteToAFolderThatOneHostLacksNamesThatHostAndKeepsTheOlderFile() throws Exception {
        writeCircuit();
        cluster.run("mkdir /tmp/scratch && echo older >/tmp/scratch/weights.h5");

        Cluster.Command export = cluster.start(WEIGHTS + " --out /tmp/scratch/weights.h5 -p hosts=login:2,node2");

        assertThat(export.status()).isNotZero();
        assertThat(export.errors()).contains("node2", "/tmp/scratch");
        assertThat(cluster.run("cd /tmp/scratch && ls -A && cat weights.h5")).isEqualTo("weights.h5\nolder\n");
    }

    @Test
    void aSweepInAFolderThatOneHostLacksIsRefusedBeforeItsFirstTrial() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1]}}");
        String sweep = "camel-mpi sweep space.yaml --trials 3 -p hosts=login,node2 --out ";

        Cluster.Command refused = cluster.start(sweep + "/tmp/sweep -- sh -c 'echo >>ran; echo 1'");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.errors()).contains("host node2 cannot see the sweep's folder /tmp/sweep");
        assertThat(folder.resolve("ran")).doesNotExist();
        cluster.run("mv /tmp/sweep moved && " + sweep + "moved -- echo {x}");
        assertThat(folder.resolve("moved/trials.csv")).content().hasLineCount(4);
    }

    private void writeCircuit() throws IOException {
        Files.writeString(folder.resolve("electrodes.csv"), "name,x,y,z\na,0,0,50\nb,10,0,70\n");
        Files.writeString(
                folder.resolve("segments.csv"),
                IntStream.range(0, 30)
                        .mapToObj(cell -> "%d,0,%1$d,0,0\n%1$d,1,%1$d,5,0\n%1$d,1,%1$d,25,10\n".formatted(cell))
                        .collect(Collectors.joining("", "id,section,x,y,z\n", "")));
    }
}
