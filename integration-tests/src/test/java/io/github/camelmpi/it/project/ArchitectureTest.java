package io.github.camelmpi.it.project;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {

    private static final String ROOT = "io.github.camelmpi.";

    /** What every package may use. */
    private static final String COMMON = "api.. installation.. support..";

    /** What the stages may use of the component, as its users may. Without dots, a name leaves out the subpackages. */
    private static final String PUBLIC = "world component";

    private static final Map<String, String> MAY_USE = new TreeMap<>(Map.ofEntries(
            Map.entry("transport", ""),
            Map.entry("wire", ""),
            Map.entry("collective", "transport.. wire.."),
            Map.entry("hdf5", "collective transport wire.."),
            Map.entry("rank", "transport.. wire.. collective hdf5.."),
            Map.entry("world", "wire.. rank transport.."),
            Map.entry("component", "world wire.. hdf5 hdf5.file hdf5.rows hdf5.request"),
            Map.entry("journal", ""),
            Map.entry("sweep", PUBLIC + " journal"),
            Map.entry("weights", PUBLIC),
            Map.entry("pipeline", PUBLIC + " journal sweep.. weights.."),
            Map.entry("cli", PUBLIC + " journal sweep.. weights.. pipeline..")));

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
        mayUseOnly("installation", "api.. support..");
        mayUseOnly("support", "api..");
    }

    @Test
    void theRoutesKnowTheInstallationOnlyByItsPublicClass() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("sweep.. weights.. pipeline.. cli.."))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("installation.."))
                .check(PRODUCT);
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
        "hdf.hdf5lib.., hdf5.jhdf5",
        "ch.systemsx.., hdf5.jhdf5",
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
