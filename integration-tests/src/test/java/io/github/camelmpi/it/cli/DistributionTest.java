package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.installation.InstallationOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {

    private static final String PATH = "/usr/bin:/bin";

    private static Distribution distribution;

    @BeforeAll
    static void unpack(@TempDir Path folder) throws Exception {
        distribution = new Distribution(folder);
    }

    @Test
    @Tag("debian")
    void anOrdinaryUserRunsItFromAPathWithSpacesWithoutTheCheckout() throws Exception {
        Path jar = Files.copy(
                MpiInstallation.find(InstallationOptions.defaults()).entry().path(),
                distribution.home().resolve("mpi.jar"));
        Invocation doctor = distribution.shell(
                List.of(), Map.of("PATH", PATH, "CAMEL_MPI_JAR", jar.toString()), "\"$CLI\" doctor --ranks 2");
        assertThat(doctor.exitsWith(0).out()).contains("Everything works");
        assertThat(distribution.home().resolve(".cache/camel-mpi/archives"))
                .isDirectoryContaining(file ->
                        file.toString().endsWith(".jsa") && file.toFile().length() > 0);
    }

    @Test
    void itCompletesCommandsAndOptions() throws Exception {
        Invocation bash = distribution.shell(List.of(), Map.of("PATH", PATH), """
                set +e; . "${CLI%/bin/*}/share/bash-completion/completions/camel-mpi"
                COMP_LINE='camel-mpi map --pers'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2
                _complete_camel-mpi; echo "${COMPREPLY[@]}"
                """);
        assertThat(bash.exitsWith(0).out()).isEqualTo("--persistent\n");
    }

    @Test
    void itNamesTheLicenceOfEveryLibraryAndHoldsNeitherBindingsNorJhdf5() throws Exception {
        Path root = distribution.root();
        String notices =
                Files.readString(root.resolve("licenses/THIRD-PARTY.txt")).replace(':', '-');
        assertThat(root.resolve("LICENSE")).isNotEmptyFile();
        assertThat(root.resolve("licenses/HDF5-LICENSE")).content().contains("The HDF Group");
        assertThat(root.resolve("lib").toFile().list())
                .noneMatch(jar -> jar.contains("jhdf5") || jar.contains("openmpi"))
                .filteredOn(jar -> !jar.startsWith("camel-mpi-"))
                .isNotEmpty()
                .allMatch(jar -> notices.contains(jar.replaceFirst("(-linux-x86_64)?\\.jar", "")));
    }

    @Test
    @Tag("full")
    void setupBuildsTheBindingsWithoutRootAndThenTheDemoRuns() throws Exception {
        Map<String, String> variables = Map.of("PATH", PATH);
        assertThat(distribution
                        .shell(List.of(), variables, "\"$CLI\" doctor")
                        .exitsWith(1)
                        .out())
                .contains("doctor --setup");
        distribution
                .shell(
                        List.of(),
                        variables,
                        "\"$CLI\" doctor --setup; \"$CLI\" demo --out out; \"$CLI\" inspect out/weights.h5")
                .exitsWith(0);
    }

    @Test
    void itsPagesLinkOnlyToWhatItHolds() throws Exception {
        Path docs = distribution.root().resolve("docs");
        List<Path> linked = new ArrayList<>();
        for (String page : docs.toFile().list((folder, name) -> name.endsWith(".md"))) {
            Pattern.compile("]\\((\\.\\./[^)#]+)")
                    .matcher(Files.readString(docs.resolve(page)))
                    .results()
                    .forEach(link -> linked.add(docs.resolve(link.group(1))));
        }
        assertThat(linked).isNotEmpty().allMatch(Files::exists);
    }
}
