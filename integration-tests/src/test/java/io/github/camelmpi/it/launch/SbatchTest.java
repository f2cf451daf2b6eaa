package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host on the login node that submits its own jobs to real Slurm. */
@Tag("full")
class SbatchTest {

    private static final String SBATCH = " --launcher sbatch -p sharedDirectory=shared";
    private static final String MAP = "seq 12 >in; echo $$ >host; exec camel-mpi map --input in" + SBATCH;
    private static final String WHERE = " -- sh where.sh";

    @TempDir
    static Path shared;

    private static Cluster cluster;
    private Path folder;

    @BeforeAll
    static void startSlurm() throws IOException {
        cluster = new Cluster(shared, "--slurm");
    }

    @AfterAll
    static void stopSlurm() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = cluster.newFolder();
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        try {
            cluster.awaitEmptyQueue();
            cluster.awaitNoJob();
            assertThat(cluster.leftovers() + cluster.run("ls -A shared/worlds")).isEmpty();
        } finally {
            cluster.run("scancel --me; scontrol update partition=all state=up");
        }
    }

    @Test
    void jobsAreSubmittedAsWorkQueuesUpWithTheUsersOptionsAndPrologue() throws Exception {
        Cluster.Command map = cluster.start(MAP
                + " -p ranksPerJob=2 -p maxJobs=3 -p sbatch[time]=7 -p sbatch[exclusive]=true -p 'sbatch[job-name]=my $job'"
                + " -p 'prologue=export OWN=loaded'" + WHERE);
        cluster.awaitRanks(map, 6);

        assertThat(cluster.queue("%j,%l")).containsExactly("my $job,7:00", "my $job,7:00", "my $job,7:00");
        assertThat(cluster.results(map))
                .containsOnly(
                        "node1 0/6 loaded",
                        "node1 1/6 loaded",
                        "node2 2/6 loaded",
                        "node2 3/6 loaded",
                        "node3 4/6 loaded",
                        "node3 5/6 loaded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "srun"})
    void aRankThatDiesIsLaunchedAgainInTheSameJobOfSeveralNodes(String launcher) throws Exception {
        Cluster.Command map = cluster.start(
                MAP + " -p sbatch[nodes]=2 -p sbatch[ntasks-per-node]=1 -p batchLauncher=" + launcher + WHERE);
        cluster.awaitRanks(map, 2);
        List<String> job = cluster.queue("%i");

        cluster.run("dead=$(cat pid.1) && rm pid.* && kill -KILL $dead");
        cluster.awaitRanks(map, 2);

        assertThat(cluster.queue("%i")).isEqualTo(job);
        assertThat(cluster.results(map)).containsOnly("node1 0/2", "node2 1/2");
    }

    @Test
    void aWaitInTheQueueIsShownAndIsNoLaunchTimeout() throws Exception {
        Cluster.Command map = cluster.start(MAP + " -p sbatch[begin]=now+25 -p launchTimeout=20s" + WHERE);

        cluster.awaitLog(map, "is pending (BeginTime)");
        assertThat(map.errors()).contains("Slurm job " + cluster.queue("%i").get(0) + " is pending");
        assertThat(cluster.results(map)).hasSize(12);
    }

    @Test
    void theQueueTimeoutFailsTheWorkAndWithdrawsTheJob() throws Exception {
        Cluster.Command map = cluster.start(MAP + " -p sbatch[hold]=true -p queueTimeout=15s" + WHERE);

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("no job started within 15 s (queueTimeout)", "JobHeldUser");
    }

    @Test
    void rejectedSubmissionsStopInSlurmsWords() throws Exception {
        Cluster.Command map = cluster.start(MAP + " -p maxJobs=4 -p sbatch[partition]=none" + WHERE);

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors()).contains("Slurm refused the job: sbatch: error: invalid partition specified: none");
        assertThat(map.errors().lines().filter(line -> line.contains("Slurm refused")))
                .hasSize(5);
    }

    @Test
    void aNodeOnWhichJobsFailIsLeftOut() throws Exception {
        Cluster.Command map = cluster.start(
                MAP + " -p 'prologue=[ $(uname -n) != node1 ] || { echo no scratch here; false; }'" + WHERE);

        assertThat(cluster.results(map)).containsOnly("node2 0/1");
        assertThat(map.errors()).contains("no scratch here", "node1 is left out");
    }

    @Test
    void ofSeveralNodesOnlyTheOneWhosePrologueFailedIsLeftOut() throws Exception {
        Cluster.Command map = cluster.start(MAP
                + " -p ranksPerJob=2 -p sbatch[nodes]=2 -p sbatch[output]=own-%j.log -p 'prologue=[ $(uname -n) != node1 ]'"
                + WHERE);
        cluster.awaitRanks(map, 2);

        assertThat(cluster.results(map)).containsOnly("node2 0/2", "node3 1/2");
        assertThat(map.errors()).contains("see its output in own-%j.log", "node1 is left out");
    }

    @Test
    void jobsThatSlurmCancelsBeforeTheyStartStopInItsWords() throws Exception {
        String failed = cluster.run("sbatch --parsable --wait --output=/dev/null --wrap false || true")
                .strip();
        Cluster.Command map = cluster.start(
                MAP + " -p sbatch[dependency]=afterok:" + failed + " -p sbatch[kill-on-invalid-dep]=yes" + WHERE);

        assertThat(map.status()).isEqualTo(1);
        assertThat(map.errors().lines().filter(line -> line.contains("has ended as CANCELLED")))
                .hasSize(5);
    }

    @Test
    void aSuspendedJobKeepsItsTasksAndARequeuedOneIsCancelled() throws Exception {
        Cluster.Command map = cluster.start(MAP + " --retries 0" + WHERE);
        cluster.awaitRanks(map, 1);
        String job = cluster.queue("%i").get(0);
        String task = cluster.run("cat pid.0");

        cluster.run("scontrol suspend " + job);
        cluster.awaitLog(map, "Slurm job " + job + " is suspended");
        cluster.run("scontrol resume " + job + " && sleep 5");
        assertThat(cluster.run("cat pid.0 && kill -0 $(cat pid.0)")).isEqualTo(task);
        cluster.run("rm pid.0 && scontrol update job=" + job + " requeue=1 && scontrol requeue " + job);
        cluster.awaitRanks(map, 1);

        assertThat(cluster.queue("%i")).doesNotContain(job);
        assertThat(cluster.results(map)).hasSize(12);
    }

    @Test
    void aCancelledJobIsReplacedAndChargesNoTask() throws Exception {
        Cluster.Command map = cluster.start(MAP + " --retries 0 -p maxRestarts=0 -p ranksPerJob=2" + WHERE);

        for (String how : List.of("", "--signal=KILL", "")) {
            cluster.awaitRanks(map, 2);
            cluster.run("rm pid.* && scancel --me " + how);
        }
        cluster.awaitRanks(map, 2);

        assertThat(cluster.results(map)).hasSize(12);
    }

    @Test
    void anIdleJobIsGivenBackAndTheNextWorkGetsAnother() throws Exception {
        Cluster.Command map = cluster.start(
                "(echo 1; until [ -e more ]; do sleep 0.1; done; echo 2) | camel-mpi map -p idleTimeout=2s" + SBATCH
                        + " -- sh -c 'echo $SLURM_JOB_ID'");
        await().atMost(Cluster.DEADLINE).until(() -> !Cluster.read(map.out()).isEmpty());

        cluster.awaitEmptyQueue();
        Files.createFile(folder.resolve("more"));

        assertThat(map.succeed().lines().map(line -> line.replaceAll(".*:", "")))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void runningAndQueuedJobsEndWithTheirHost(String signal) throws Exception {
        Cluster.Command map = cluster.start(MAP + " -p maxJobs=2 -p sbatch[nodelist]=node1 -p ranksPerJob=2" + WHERE);
        cluster.awaitRanks(map, 2);
        cluster.awaitLog(map, "is pending");

        cluster.run("kill -" + signal + " $(cat host)");

        assertThat(map.status()).isNotZero();
    }

    @Test
    void jobsEndByThemselvesWhenEveryProcessOfTheHostIsKilled() throws Exception {
        Cluster.Command map = cluster.start(MAP
                + " -p maxJobs=2 -p sbatch[nodelist]=node1 -p ranksPerJob=2 -p reconnectTimeout=10s -p 'prologue=echo >>prologues'"
                + WHERE);
        cluster.awaitRanks(map, 2);
        cluster.awaitLog(map, "is pending");

        cluster.run("scontrol update partition=all state=down && kill -KILL $(pgrep -P $(cat host)) $(cat host)");
        await().atMost(Cluster.DEADLINE).until(() -> cluster.queue("%T").equals(List.of("PENDING")));
        cluster.run(
                "until [ -z \"$(find shared/worlds/*/lease -newermt '-12 seconds')\" ]; do sleep 0.2; done; scontrol update partition=all state=up");
        cluster.awaitEmptyQueue();

        assertThat(folder.resolve("prologues"))
                .as("the queued job exits at once")
                .content()
                .hasLineCount(1);
        // The next run removes what the killed one has left, once that is beyond doubt.
        cluster.run("touch -d '1 hour ago' shared/worlds/* shared/worlds/*/* && echo 1 | camel-mpi map" + SBATCH
                + " -- cat");
    }
}
