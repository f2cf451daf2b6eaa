package io.github.camelmpi.it.project;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {

    private static final String ROOT = "io.github.camelmpi.";

    /** What every area above them may use. */
    private static final String COMMON = "api support..";

    /** What the stages may use of the component. Without dots, a name leaves out the subpackages. */
    private static final String PUBLIC = "world component journal report status";

    private static final Map<String, String> MAY_USE = new TreeMap<>(Map.ofEntries(
            Map.entry("journal", ""),
            Map.entry("report", ""),
            Map.entry("status", "world journal"),
            Map.entry("campaign", "world journal report status wire wire.payload"),
            Map.entry("installation", ""),
            Map.entry("flavour", "installation"),
            Map.entry("transport", ""),
            Map.entry("wire", ""),
            Map.entry("collective", "transport.. wire.."),
            Map.entry("hdf5", "installation flavour collective transport wire.."),
            Map.entry("rank", "journal installation flavour transport.. wire.. collective hdf5.."),
            Map.entry("world.allocate", ""),
            Map.entry("world.launch", "installation flavour wire.. world.allocate"),
            Map.entry("world.local", "transport.. wire.frame rank world.launch"),
            Map.entry("world.schedule", "wire wire.frame"),
            Map.entry("world.flow", "wire wire.frame world.schedule"),
            Map.entry("world.remote", "installation wire.. world.allocate world.launch"),
            Map.entry("world.supervise", "wire wire.frame wire.link world.schedule world.launch"),
            Map.entry("world", "installation flavour wire.. rank transport.."),
            Map.entry("component", "world campaign wire.. hdf5 hdf5.file hdf5.publish hdf5.rows hdf5.request"),
            Map.entry("sweep", PUBLIC),
            Map.entry("weights", PUBLIC),
            Map.entry("pipeline", PUBLIC + " sweep.. weights.."),
            Map.entry("cli", PUBLIC + " campaign flavour sweep.. weights.. pipeline..")));

    private static final Pattern OPEN_MPI_VARIABLE = Pattern.compile("\\b(OMPI|ORTE|PRTE|OPAL)_");

    /** Sweeps and weights each have a public class of that name. */
    private static final Set<String> NAMED_TWICE = Set.of("Point", "package-info");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/integration-tests/target/"))
            .importPackages("io.github.camelmpi");

    static Set<String> areas() {
        return MAY_USE.keySet();
    }

    @ParameterizedTest
    @MethodSource("areas")
    void anAreaUsesOnlyWhatLiesBelowIt(String area) {
        mayUseOnly(area, COMMON + " " + MAY_USE.get(area));
    }

    @Test
    void whatEveryAreaMayUseUsesNoArea() {
        mayUseOnly("api", "");
        mayUseOnly("support", "api..");
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !NAMED_TWICE.contains(name)))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheFlavourNamesOpenMpisVariables() throws IOException {
        List<Path> sources = Checkout.files("camel-mpi-component", "routes").stream()
                .filter(file -> file.toString().matches(".*/src/main/java.*\\.java"))
                .filter(file ->
                        OPEN_MPI_VARIABLE.matcher(contentOf(file.toFile())).find())
                .toList();

        assertThat(sources).isNotEmpty().allMatch(file -> file.getParent().endsWith("flavour"));
    }

    @Test
    void everyClassBelongsToAnArea() {
        String areas = MAY_USE.keySet().stream().collect(Collectors.joining(".. ", COMMON + " ", ".."));
        classes().should().resideInAnyPackage(packages(areas)).check(PRODUCT);
    }

    @Test
    void theHostTouchesRanksOnlyWhereItIsOneOfThem() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "world..")
                .and()
                .resideOutsideOfPackage(ROOT + "world.local")
                .and()
                .doNotHaveSimpleName("Attached")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("rank.. transport.."))
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "mpi.., transport.openmpi",
        "java.lang.foreign.., transport.foreign",
        "hdf.hdf5lib.., hdf5.library",
        "ch.systemsx.., hdf5.library",
        "org.springframework.., component.springboot",
        "io.micrometer.., component.monitoring",
        "org.apache.camel.., support world component.. sweep.. weights.. pipeline.. cli.."
    })
    void aLibraryIsUsedOnlyWhereItBelongs(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void nothingUsesJavaSerialisation() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.Object(In|Out)putStream")
                .check(PRODUCT);
    }

    private static void mayUseOnly(String area, String allowed) {
        noClasses()
                .that()
                .resideInAPackage(ROOT + area + "..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage(ROOT + ".").and(not(resideInAnyPackage(packages(area + ".. " + allowed)))))
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    private static String[] packages(String names) {
        return Stream.of(names.strip().split(" +")).map(name -> ROOT + name).toArray(String[]::new);
    }
}
