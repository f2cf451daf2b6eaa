package io.github.camelmpi.flavour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.JavaInstallation;
import io.github.camelmpi.installation.Jhdf5Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installations here are scripts that answer as the real programs do. */
class MpiInstallationTest {

    @TempDir
    Path root;

    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void install() throws IOException {
        script("mpi/bin/mpirun", "echo 'mpirun (Open MPI) 4.1.9'");
        script("mpi/bin/ompi_info", """
                echo asked >>"%1$s/asked"
                if [ "$1" = --version ]; then echo 'Open MPI v4.1.9'; else echo 'path:libdir:%1$s/mpi/lib'; fi
                """.formatted(root));
        file("mpi/lib/libmpi.so", "");
        environment.put("PATH", root.resolve("mpi/bin").toString());
        environment.put("XDG_CACHE_HOME", root.resolve("cache").toString());
    }

    @Test
    @Tag("debian")
    void theBindingsArePreferredWhenTheInstallationHasThem() throws IOException {
        file("mpi/lib/libmpi_java.so", "");
        Path jar = file("mpi/lib/mpi.jar", "");

        MpiInstallation found = choose(25, true);

        assertThat(found.systemProperties())
                .containsEntry("camelmpi.transport", "openmpi")
                .containsEntry("camelmpi.mpi.jar", jar.toString());
        assertThat(String.join("\n", found.explanation()))
                .contains("Open MPI 4.1.9", "from PATH", "from the installation");
    }

    @Test
    @Tag("debian")
    void theVariableWinsOverTheInstallationWhichWinsOverTheCache() throws IOException {
        file("mpi/lib/libmpi_java.so", "");
        Path cached = file("cache/camel-mpi/openmpi-4.1.9/mpi.jar", "");
        assertThat(choose(17, true).entry().path()).isEqualTo(cached);
        Path own = file("mpi/lib/mpi.jar", "");
        assertThat(choose(17, true).entry().path()).isEqualTo(own);
        environment.put("CAMEL_MPI_JAR", cached.toString());
        assertThat(choose(17, true).entry()).isEqualTo(new FoundPath(cached, "CAMEL_MPI_JAR"));
    }

    @Test
    void aJarIsNeverUsedWithAnInstallationThatLacksItsNativeHalf() throws IOException {
        environment.put("CAMEL_MPI_JAR", file("elsewhere/mpi.jar", "").toString());

        assertThat(choose(22, true).systemProperties())
                .containsEntry("camelmpi.transport", "foreign")
                .containsEntry(
                        "camelmpi.libmpi", root.resolve("mpi/lib/libmpi.so").toString());
    }

    @Test
    @Tag("debian")
    void whenNoTransportFitsTheErrorGivesBothReasons() {
        assertThatThrownBy(() -> choose(21, true))
                .isInstanceOf(WorldUnavailableException.class)
                .hasMessageContainingAll("without Java bindings", "needs Java 22", "JAVA_HOME");
        assertThatThrownBy(() -> choose(25, false)).hasMessageContaining("this build of camel-mpi lacks");
    }

    @Test
    void anUnknownMpiIsRefusedInItsOwnWords() throws IOException {
        script("mpi/bin/mpirun", "echo 'HPE MPT 2.25'");

        assertThatThrownBy(() -> Flavour.find(options()))
                .isInstanceOf(WorldUnavailableException.class)
                .hasMessageContainingAll("neither Open MPI nor", "MPT 2.25");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "HYDRA build details: Version: 4.0.2 | lib/x86_64-linux-gnu/libmpich.so.12 | MPICH 4.0.2",
                "Intel(R) MPI Library for Linux OS, Version 2021.11 Build 1 | lib/release/libmpi.so.12 | Intel MPI 2021.11"
            })
    void hydraIsGivenOnlyALibraryOfItsOwnFamily(String answer, String library, String title) throws IOException {
        script("mpi/bin/mpirun", "echo '" + answer + "'");
        assertThatThrownBy(() -> Flavour.find(options())).hasMessageContaining("no libmpi.so.12");
        Path own = file("mpi/" + library, "");

        assertThat(choose(22, true).flavour().title()).isEqualTo(title);
        assertThat(choose(22, true).systemProperties())
                .containsEntry("camelmpi.libmpi", own.toString())
                .containsEntry("camelmpi.flavour", "mpich");
        assertThatThrownBy(() -> choose(17, true)).hasMessageContainingAll(title, "needs Java 22");
        assertThatThrownBy(() ->
                        RankEnvironment.requireLauncherOf(Flavour.find(options()), Map.of("OMPI_COMM_WORLD_RANK", "0")))
                .hasMessageContaining("another MPI's mpirun");
    }

    @Test
    void aLibraryWithoutALauncherIsForSrunAndNeverMeetsOpenMpis() throws IOException {
        environment.put("CAMEL_MPI_LIBMPI", file("cray/lib/libmpi.so", "").toString());
        assertThatThrownBy(() -> choose(22, true)).hasMessageContaining("is Open MPI's launcher");
        environment.remove("CAMEL_MPI_LIBMPI");
        environment.put("CRAY_MPICH_DIR", root.resolve("cray").toString());

        Flavour cray = choose(22, true).flavour();

        assertThat(cray.srunArguments()).isEmpty();
        assertThatThrownBy(() -> cray.mpirunCommand(
                        new Flavour.Launch(1, "none", List.of(), Map.of(), OptionalInt.empty(), Set.of(), root)))
                .hasMessageContainingAll("Cray MPICH", "launcher=srun");
    }

    @Test
    void aMissingMpirunSaysHowToGetOne() {
        environment.put("PATH", root.toString());

        assertThatThrownBy(() -> Flavour.find(options())).hasMessageContainingAll("no mpirun on PATH", "Install");
    }

    @Test
    void oneInstallationsLibrariesAreNotTakenForAnothersLauncher() throws IOException {
        script("other/mpirun", "echo 'mpirun (Open MPI) 5.0.1'");
        environment.put("PATH", root.resolve("other") + ":" + root.resolve("mpi/bin"));

        assertThatThrownBy(() -> Flavour.find(options())).hasMessageContainingAll("5.0.1", "another installation");
    }

    @Test
    void anInstallationIsAskedAgainOnlyWhenItChanges() throws IOException {
        Flavour first = Flavour.find(options());
        Files.delete(root.resolve("asked"));
        assertThat(Flavour.find(options())).isEqualTo(first);
        assertThat(root.resolve("asked")).doesNotExist();

        script("mpi/bin/mpirun", "echo 'mpiexec (OpenRTE) 4.1.9' # reinstalled");
        Flavour.find(options());
        assertThat(root.resolve("asked")).exists();
    }

    @Test
    void aCacheThatCannotBeWrittenDoesNoHarm() throws IOException {
        file("cache", "a file where the folder should be");

        assertThat(Flavour.find(options()).title()).isEqualTo("Open MPI 4.1.9");
    }

    @Test
    void javaComesFromJavaHomeUnlessThatIsTooOld() throws IOException {
        script("jdk/bin/java", "exit 1");
        environment.put("JAVA_HOME", root.resolve("jdk").toString());
        file("jdk/release", "JAVA_VERSION=\"25.0.1\"\nMODULES=\"java.base\"\n");
        assertThat(JavaInstallation.find(options()))
                .isEqualTo(new JavaInstallation(new FoundPath(root.resolve("jdk/bin/java"), "JAVA_HOME"), 25));

        file("jdk/release", "JAVA_VERSION=\"1.8.0_392\"\n");
        assertThat(JavaInstallation.find(options()).executable().source()).isEqualTo("this process");
    }

    @Test
    void aWrapperScriptIsAskedWhichJavaItIs() throws IOException {
        Path wrapper = script("wrapper", "echo java.base@21.0.2; echo java.sql@21.0.2");

        JavaInstallation java = JavaInstallation.find(
                new InstallationOptions(null, wrapper.toString(), TransportKind.AUTO, null, null, environment));

        assertThat(java).isEqualTo(new JavaInstallation(new FoundPath(wrapper, "the option java"), 21));
    }

    @Test
    void jhdf5IsFoundInUnpackedPackagesWithItsNeighboursAndLibrary() throws IOException {
        Path jar = file("debs/usr/share/java/sis-jhdf5-19.04.1.jar", "");
        Path base = file("debs/usr/share/java/sis-base.jar", "");
        file("debs/usr/share/java/sis-jhdf5-tools-19.04.1.jar", "");
        file("debs/usr/lib/jni/" + System.mapLibraryName("sis-jhdf5"), "");
        environment.put("CAMEL_MPI_JHDF5", root.resolve("debs").toString());

        Jhdf5Installation found = Jhdf5Installation.find(options()).orElseThrow();

        assertThat(found.classPath()).containsExactly(jar, base);
        assertThat(found.nativeFolder()).contains(root.resolve("debs/usr/lib/jni"));
    }

    @Test
    void aVariableThatLeadsToNoJhdf5IsRefused() {
        environment.put("CAMEL_MPI_JHDF5", root.toString());

        assertThatThrownBy(() -> Jhdf5Installation.find(options()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("CAMEL_MPI_JHDF5", "holds no jhdf5");
    }

    private MpiInstallation choose(int java, boolean builtWithForeign) {
        JavaInstallation ranks = new JavaInstallation(new FoundPath(root.resolve("java"), "JAVA_HOME"), java);
        return MpiInstallation.choose(Flavour.find(options()), ranks, options(), builtWithForeign);
    }

    private InstallationOptions options() {
        return new InstallationOptions(null, null, TransportKind.AUTO, null, null, environment);
    }

    private Path script(String name, String body) throws IOException {
        return Files.setPosixFilePermissions(
                file(name, "#!/bin/sh\n" + body), PosixFilePermissions.fromString("rwx------"));
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }
}
