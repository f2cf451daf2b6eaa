package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts' set-up, on a copy without sources and with a PATH that can neither install nor build anything. */
class SetUpTest {

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheScripts() throws Exception {
        Invocation.shell(folder, """
                        set -e; mkdir -p tools checkout/{routes/{sweep,weights,pipeline,standalone,cli},camel-mpi-component}/src
                        cp -r "$(dirname "$CLI")" checkout/bin
                        touch checkout/{.,routes/{.,sweep,weights,pipeline,standalone,cli},camel-mpi-component}/pom.xml
                        for tool in bash cat cksum cmp cp dirname env find flock head id java javac mkdir mpirun \\
                                readlink rm sed sort tail xargs; do
                            ln -s "$(command -v $tool)" tools/
                        done
                        """).exitsWith(0);
        tool("mvn", "echo maven ran >&2; exit 1");
    }

    private void tool(String name, String script) throws IOException {
        Files.deleteIfExists(folder.resolve("tools/" + name));
        Path file = Files.writeString(folder.resolve("tools/" + name), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private String failureOf(String preparation) throws Exception {
        Invocation script = Invocation.shell(folder, preparation + "; PATH=$PWD/tools checkout/bin/camel-mpi doctor");
        assertThat(script.exitsWith(1).out()).isEmpty();
        return script.err();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            export CAMEL_MPI_JAR=absent.jar       | CAMEL_MPI_JAR=absent.jar is not a file
            export CAMEL_MPI_JAR=checkout/pom.xml | checkout/pom.xml is not a jar
            export CAMEL_MPI_JHDF5=tools          | CAMEL_MPI_JHDF5=tools is not jhdf5
            export JAVA_HOME=absent               | JAVA_HOME=absent is not a JDK
            rm tools/mvn tools/mpirun             | apt-get install maven openmpi-bin libopenmpi-dev
            """)
    void whatIsMissingOrWrongIsNamedBeforeMavenRuns(String preparation, String message) throws Exception {
        assertThat(failureOf(preparation)).contains(message).doesNotContain("maven ran");
    }

    @Test
    void anMpiWithoutBindingsNeedsANewerJdk() throws Exception {
        tool("mpirun", "echo HYDRA build details");
        tool("javac", "echo javac 17.0.1");

        assertThat(failureOf("unset CAMEL_MPI_JAR JAVA_HOME")).contains("needs a JDK 22 or newer");
    }

    @Test
    void aUserWithoutRootIsToldWhatToInstallAndHowToUseTheSitesOwn() throws Exception {
        tool("id", "echo 1000");
        tool("apt-get", "echo apt ran >&2");
        assertThat(failureOf("rm tools/mvn"))
                .contains("installing needs root", "apt-get install maven", "CAMEL_MPI_JHDF5")
                .doesNotContain("apt ran");
    }

    @Test
    void aFailedInstallationQuotesApt() throws Exception {
        tool("id", "echo 0");
        tool("apt-get", "echo 'E: no space' >&2; exit 100");
        assertThat(failureOf("rm tools/mvn")).contains("installing maven", "apt-get failed: E: no space");
    }

    @Test
    void aFailedBuildIsTriedAgain() throws Exception {
        assertThat(failureOf(":")).contains("maven ran");
        assertThat(failureOf(":")).contains("maven ran");
    }
}
