package io.github.camelmpi.it.project;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.camelmpi.api.Internal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.spi.EndpointUriFactory;
import org.apache.camel.spi.GeneratedPropertyConfigurer;

/**
 * What users can reach in the packages whose {@code package-info.java} says "Public".
 *
 * @param packages their names, without the root
 * @param types their public and protected types, by name, but for those that Camel generates
 */
record PublicApi(Set<String> packages, List<Class<?>> types) {

    static final String ROOT = "io.github.camelmpi.";
    private static final Pattern OUR_TYPE = Pattern.compile(Pattern.quote(ROOT) + "([a-z0-9]+\\.)+[A-Z][\\w$]*");
    private static final Pattern PUBLIC_PACKAGE = Pattern.compile("(?s)\\bPublic\\b.*\npackage " + ROOT + "(.*?);");

    static PublicApi ofTheProduct() {
        Set<String> packages = Stream.of("camel-mpi-component", "routes")
                .flatMap(module -> packageInfos(Checkout.ROOT.resolve(module)).stream())
                .flatMap(text -> PUBLIC_PACKAGE.matcher(text).results())
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
        List<Class<?>> types = new ClassFileImporter()
                        .withImportOption(location -> !location.contains("/integration-tests/target/"))
                        .importPackages("io.github.camelmpi")
                        .stream()
                        .filter(type -> packages.contains(type.getPackageName().substring(ROOT.length())))
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(PublicApi::isReachable)
                        .filter(type -> !GeneratedPropertyConfigurer.class.isAssignableFrom(type))
                        .filter(type -> !EndpointUriFactory.class.isAssignableFrom(type))
                        .sorted(Comparator.comparing(Class::getName))
                        .toList();
        return new PublicApi(packages, types);
    }

    /** What its types promise, each line with its type's name. */
    List<String> promises() {
        return types.stream()
                .flatMap(type -> JavaPromises.of(type).stream().map(promise -> type.getName() + ": " + promise))
                .map(line -> line.replace(ROOT, "").replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", ""))
                .toList();
    }

    /** The declarations of a type that name one of ours which is not public. */
    List<String> leaksOf(Class<?> type) {
        Set<String> names = types.stream().map(Class::getName).collect(Collectors.toSet());
        return JavaPromises.of(type).stream()
                .filter(line -> !OUR_TYPE.matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .allMatch(names::contains))
                .toList();
    }

    private static boolean isReachable(Class<?> type) {
        return isVisible(type.getModifiers())
                && !type.isAnnotationPresent(Internal.class)
                && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static List<String> packageInfos(Path sources) {
        try (Stream<Path> files = Files.walk(sources)) {
            List<String> texts = new ArrayList<>();
            for (Path file : files.filter(f -> f.toString().matches(".*/src/main/.*/package-info\\.java"))
                    .toList()) {
                texts.add(Files.readString(file));
            }
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
