package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The application's classes, wherever its class loaders have them, and those of the option {@code classpath}. */
public final class ClassPath {

    /** A file, or a part of one in Spring Boot's two notations: {@code app.jar/!lib/a.jar!/}, {@code app.jar!/lib/a.jar!/}. */
    private static final Pattern LOCATION =
            Pattern.compile("(?:jar:)?(?:file|nested):(?://(?:localhost)?(?=/))?(.+?)(?:(?:/!|!/)(.*?))?(?:!/)?");

    private static final String CLASS_PATH = "Class-Path";

    /** @param inner the jar or folder within the file; empty for the file itself */
    record Entry(Path file, String inner) {

        // Written out, since a JVM's first use of a record's own would hold up the launch.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry entry && file.equals(entry.file) && inner.equals(entry.inner);
        }

        @Override
        public int hashCode() {
            return 31 * file.hashCode() + inner.hashCode();
        }
    }

    private final Set<Entry> entries = new LinkedHashSet<>();
    private final Set<Entry> ofTheHost;

    /**
     * @param system the value of {@code java.class.path}
     * @param loaders the application's class loaders, whose parents count too
     * @param option the option {@code classpath}, whose entries must exist
     */
    public ClassPath(String system, List<ClassLoader> loaders, @Nullable String option) {
        Arrays.stream(system.split(File.pathSeparator)).forEach(this::add);
        ofTheHost = Set.copyOf(entries);
        loaders.forEach(this::add);
        ofTheHost.forEach(this::addQuarkusApplication);
        for (String entry : (option == null ? "" : option).split("[," + File.pathSeparator + "]")) {
            if (!entry.isBlank() && !add(entry.strip())) {
                throw new InvalidInputException("classpath: " + entry.strip() + " does not exist");
            }
        }
    }

    /** Quarkus starts from a jar of its own, and loads the application from the folders beside it, through no URLs. */
    private void addQuarkusApplication(Entry runner) {
        if (Files.exists(runner.file().resolveSibling("quarkus/quarkus-application.dat"))) {
            Stream.of("app", "lib/main", "lib/boot")
                    .forEach(folder -> add(runner.file().resolveSibling(folder) + "/*"));
        }
    }

    /** The entries that exist, and after them the jars that their manifests name. */
    List<Entry> entries() {
        List<Entry> found = new ArrayList<>(entries);
        Set<Entry> seen = new HashSet<>(entries);
        for (int i = 0; i < found.size(); i++) {
            namedByManifest(found.get(i)).stream().filter(seen::add).forEach(found::add);
        }
        found.removeIf(entry -> !Files.exists(entry.file()));
        return found;
    }

    /** Whether the host's own JVM was started with it, or a manifest names it. */
    boolean isOfTheHost(Entry entry) {
        return ofTheHost.contains(entry) || !entries.contains(entry);
    }

    private static List<Entry> namedByManifest(Entry entry) {
        if (!entry.inner().isEmpty() || !Files.isRegularFile(entry.file())) {
            return List.of();
        }
        try (JarFile jar = new JarFile(entry.file().toFile(), false)) {
            String named = !mayNameJars(jar)
                    ? null
                    : jar.getManifest().getMainAttributes().getValue(CLASS_PATH);
            return Pattern.compile("\\S+")
                    .matcher(named == null ? "" : named)
                    .results()
                    .map(url -> entry.file()
                            .resolveSibling(decode(url.group().replaceFirst("^file:", "")))
                            .normalize())
                    .filter(Files::isRegularFile)
                    .map(file -> new Entry(file, ""))
                    .toList();
        } catch (IOException noJar) {
            return List.of();
        }
    }

    /** Parsing all the manifests of an application would delay its first launch, and few name any. */
    private static boolean mayNameJars(JarFile jar) throws IOException {
        ZipEntry manifest = jar.getEntry(JarFile.MANIFEST_NAME);
        return manifest != null
                && new String(jar.getInputStream(manifest).readAllBytes(), StandardCharsets.ISO_8859_1)
                        .lines()
                        .anyMatch(line -> line.regionMatches(true, 0, CLASS_PATH, 0, CLASS_PATH.length()));
    }

    private boolean add(String entry) {
        Path path = Path.of(entry).toAbsolutePath();
        if (!path.endsWith("*")) {
            entries.add(new Entry(path, ""));
            return Files.exists(path);
        }
        File[] jars = path.resolveSibling("")
                .toFile()
                .listFiles((parent, name) -> name.toLowerCase(Locale.ROOT).endsWith(".jar"));
        if (jars != null) {
            Arrays.stream(jars).sorted().forEach(jar -> entries.add(new Entry(jar.toPath(), "")));
        }
        return jars != null;
    }

    private void add(@Nullable ClassLoader loader) {
        if (loader != null) {
            add(loader.getParent());
        }
        if (loader instanceof URLClassLoader withUrls) {
            for (URL url : withUrls.getURLs()) {
                Matcher location = LOCATION.matcher(url.toString());
                if (location.matches()) {
                    String inner = location.group(2) == null ? "" : decode(location.group(2));
                    entries.add(new Entry(Path.of(decode(location.group(1))).toAbsolutePath(), inner));
                }
            }
        }
    }

    /** Class loaders hold both encoded URLs and ones made from a bare path. */
    private static String decode(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return path;
        }
    }

    /** Unpacks what is nested in a jar, and returns it as a plain file or folder. */
    static Path unpack(Entry entry, Path target) throws IOException {
        try (ZipFile archive = new ZipFile(entry.file().toFile())) {
            ZipEntry whole = archive.getEntry(entry.inner());
            if (whole != null && !whole.isDirectory()) {
                return copy(
                        archive, whole, target.resolve(Path.of(entry.inner()).getFileName()));
            }
            String prefix = entry.inner().endsWith("/") ? entry.inner() : entry.inner() + "/";
            for (ZipEntry member : Collections.list(archive.entries())) {
                if (member.getName().startsWith(prefix) && !member.isDirectory()) {
                    Path file = target.resolve(member.getName().substring(prefix.length()));
                    if (!file.normalize().startsWith(target.normalize())) {
                        throw new IOException(entry.file() + " has an entry outside its folder: " + member.getName());
                    }
                    copy(archive, member, file);
                }
            }
            return Files.createDirectories(target);
        }
    }

    private static Path copy(ZipFile archive, ZipEntry member, Path file) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        try (InputStream in = archive.getInputStream(member)) {
            Files.copy(in, file);
        }
        return file;
    }
}
