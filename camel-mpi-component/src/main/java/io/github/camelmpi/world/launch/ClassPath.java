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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The application's classes, wherever its class loaders have them, as a class path for another JVM. */
public final class ClassPath {

    /** A file, or a part of one in Spring Boot's two notations: {@code app.jar/!lib/a.jar!/}, {@code app.jar!/lib/a.jar!/}. */
    private static final Pattern LOCATION =
            Pattern.compile("(?:jar:)?(?:file|nested):(?://(?:localhost)?(?=/))?(.+?)(?:(?:/!|!/)(.*?))?(?:!/)?");

    /** @param inner the jar or folder within the file; empty for the file itself */
    private record Entry(Path file, String inner) {}

    private final Set<Entry> entries = new LinkedHashSet<>();

    /**
     * @param system the value of {@code java.class.path}
     * @param loaders the application's class loaders, whose parents count too
     * @param option the option {@code classpath}, whose entries must exist
     */
    public ClassPath(String system, List<ClassLoader> loaders, @Nullable String option) {
        Arrays.stream(system.split(File.pathSeparator)).forEach(this::add);
        loaders.forEach(this::add);
        for (String entry : (option == null ? "" : option).split("[," + File.pathSeparator + "]")) {
            if (!entry.isBlank() && !add(entry.strip())) {
                throw new InvalidInputException("classpath: " + entry.strip() + " does not exist");
            }
        }
    }

    /** The entries as plain files and folders. Those nested in a jar are unpacked into the given folder. */
    List<Path> resolve(Path folder) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (Entry entry : entries) {
            Path standIn = folder.resolve("classpath-" + paths.size());
            if (!entry.inner().isEmpty()) {
                paths.add(unpack(entry, standIn));
            } else if (entry.file().toString().contains(File.pathSeparator)) {
                paths.add(Files.createSymbolicLink(standIn, entry.file()));
            } else if (Files.exists(entry.file())) {
                paths.add(entry.file());
            }
        }
        return paths;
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

    private static Path unpack(Entry entry, Path target) throws IOException {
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
