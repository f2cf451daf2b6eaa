package io.github.camelmpi.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.transport.Transports;
import java.io.File;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachedContractTest {

    private record Run(int status, String output) {}

    @TempDir
    Path folder;

    @Test
    void theContractHoldsWithoutMpiJarOnTheClassPath() throws Exception {
        Run run = mpirun(3, "contract", folder.toString());
        assertThat(run.status()).as(run.output()).isZero();
        assertThat(run.output())
                .contains(Arrays.stream(WorldContract.class.getDeclaredMethods())
                        .filter(method -> method.isAnnotationPresent(Test.class))
                        .map(Method::getName)
                        .map(name -> "passed " + name)
                        .toList());
    }

    @Test
    void itUsesOnlyTheCallersCommunicatorAndLeavesMpiToTheCaller() throws Exception {
        Run run = mpirun(4, "own");
        assertThat(run.status()).as(run.output()).isZero();
        assertThat(run.output()).contains("sums [6, 6, 6]", "process 0 still counts 1", "process 3 still counts 3");
    }

    @Test
    void aRanksValueThatDiffersFromTheJobIsRefused() throws Exception {
        Run run = mpirun(2, "contract", folder.toString());
        assertThat(run.status()).isNotZero();
        assertThat(run.output()).contains("ranks is 3, but the attached job has 2");
    }

    @Test
    void aDeadRankEndsTheJobWithAFailure() throws Exception {
        assertThat(mpirun(3, "dies").status()).isEqualTo(9);
    }

    @Test
    void aTaskThatWillNotStopEndsTheJobWithAFailure() throws Exception {
        Run run = mpirun(3, "stuck");
        assertThat(run.status()).isNotZero();
        assertThat(run.output()).contains("would not stop");
    }

    private Run mpirun(int ranks, String... arguments) throws Exception {
        boolean callsMpiItself = arguments[0].equals("own");
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> callsMpiItself || !entry.contains("openmpi-java"))
                .collect(Collectors.joining(File.pathSeparator));
        MpiInstallation mpi = MpiInstallation.find(InstallationOptions.defaults());
        List<String> command = new ArrayList<>(List.of(
                mpi.flavour().origin().path().toString(),
                "--allow-run-as-root",
                "--oversubscribe",
                "--bind-to",
                "none"));
        command.addAll(List.of(
                "-n",
                "" + ranks,
                Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        if (callsMpiItself) {
            command.add("-Djava.library.path=" + mpi.systemProperties().get(Transports.MPI_LIBRARY_PATH));
        }
        command.addAll(
                List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", classPath, AttachedApplication.class.getName()));
        command.addAll(List.of(arguments));
        Path log = folder.resolve("mpirun.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(4, TimeUnit.MINUTES))
                    .as(() -> "the job ended: " + Step.marks(log))
                    .isTrue();
            return new Run(process.exitValue(), Files.readString(log));
        } finally {
            process.destroy();
        }
    }
}
