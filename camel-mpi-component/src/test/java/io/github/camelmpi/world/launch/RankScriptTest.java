package io.github.camelmpi.world.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the script sizes a rank's heap. A folder stands in for the kernel's files. */
class RankScriptTest {

    private static final String TWO_GIB = "2147483648";

    @TempDir
    Path root;

    @Test
    void theLimitOfTheJobsCgroupHoldsForATaskBelowIt() throws Exception {
        write("proc/self/cgroup", "0::/system.slice/slurmstepd.scope/job_7/step_0/user/task_0");
        write("sys/fs/cgroup/system.slice/memory.max", "8589934592");
        write("sys/fs/cgroup/system.slice/slurmstepd.scope/job_7/memory.max", TWO_GIB);
        write("sys/fs/cgroup/system.slice/slurmstepd.scope/job_7/step_0/user/task_0/memory.max", "max");

        assertThat(memory(Map.of())).isEqualTo("2048");
    }

    @Test
    void soDoesItUnderTheFirstVersionOfCgroups() throws Exception {
        write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/uid_1/job_7/step_0\n0::/");
        write("sys/fs/cgroup/memory/slurm/uid_1/job_7/memory.limit_in_bytes", TWO_GIB);
        write("sys/fs/cgroup/memory/slurm/uid_1/job_7/step_0/memory.limit_in_bytes", "9223372036854771712");

        assertThat(memory(Map.of())).isEqualTo("2048");
    }

    @Test
    void aContainerSeesItsLimitAtTheRoot() throws Exception {
        write("proc/self/cgroup", "0::/");
        write("sys/fs/cgroup/memory.max", TWO_GIB);

        assertThat(memory(Map.of())).isEqualTo("2048");
    }

    @ParameterizedTest
    @CsvSource({"3000, 3000", "0, 16384", "99999, 16384"})
    void withoutACgroupItIsTheLesserOfSlurmsMemoryAndTheMachines(String granted, String mebibytes) throws Exception {
        assertThat(memory(Map.of("SLURM_MEM_PER_NODE", granted))).isEqualTo(mebibytes);
    }

    @Test
    void memoryPerProcessorCountsForEachOfTheJobsOnThisMachine() throws Exception {
        assertThat(memory(Map.of("SLURM_MEM_PER_CPU", "1024", "SLURM_CPUS_ON_NODE", "2")))
                .isEqualTo("2048");
        assertThat(memory(Map.of("SLURM_MEM_PER_CPU", "1024"))).isEqualTo("16384");
    }

    @ParameterizedTest
    @CsvSource({"0, 153", "1, 153", "2, 614", "3, 38", "4, 38"})
    void eachMachineDividesItsMemoryAmongItsOwnRanks(String node, long mebibytes) throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        List<String> command =
                new RankScript().write(root, java, List.of("-XX:+PrintCommandLineFlags", "-version"), true);

        String flags = run(
                command,
                Map.of(
                        "SLURM_MEM_PER_NODE",
                        "1024",
                        "SLURM_STEP_TASKS_PER_NODE",
                        "4(x2),1,16(x2)",
                        "SLURM_NODEID",
                        node));

        assertThat(flags).contains("-XX:MaxHeapSize=" + (mebibytes << 20) + " ");
    }

    private String memory(Map<String, String> environment) throws Exception {
        write("proc/meminfo", "MemTotal:       16777216 kB\nMemFree:         1024 kB");
        String script = RankScript.memoryFunctions() + "find_memory \"$0\"; echo \"$memory_mib\"";
        return run(List.of("/bin/sh", "-euc", script, root.toString()), environment);
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text + "\n");
    }

    private static String run(List<String> command, Map<String, String> environment) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.strip();
    }
}
