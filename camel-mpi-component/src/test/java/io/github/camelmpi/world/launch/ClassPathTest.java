package io.github.camelmpi.world.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathTest {

    @TempDir
    Path root;

    @Test
    void wildcardsExpandAndWhatIsMissingOrRepeatedIsDropped() throws IOException {
        Path lib = Files.createDirectory(root.resolve("my lib"));
        Path a = Files.createFile(lib.resolve("a.jar"));
        Path b = Files.createFile(lib.resolve("b.JAR"));
        Files.createFile(lib.resolve("notes.txt"));

        ClassPath classPath = new ClassPath(b + ":" + root.resolve("gone"), List.of(), lib + "/*, " + root);

        assertThat(files(classPath)).containsExactly(b, a, root);
    }

    @Test
    void aLoadersParentsComeBeforeIt() throws IOException {
        Path outer = Files.createDirectory(root.resolve("outer + one"));
        Path inner = Files.createDirectory(root.resolve("inner 100%"));
        ClassLoader parent = new URLClassLoader(new URL[] {outer.toUri().toURL()}, null);
        ClassLoader child = new URLClassLoader(new URL[] {url("file:" + inner + "/")}, parent);

        assertThat(files(new ClassPath(root.toString(), List.of(child), null))).containsExactly(root, outer, inner);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jar:nested:%s/!%s!/", "jar:file:%s!/%s!/"})
    void aFatJarIsUnpacked(String notation) throws IOException {
        Path app = root.resolve("my app.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(app))) {
            for (String name : List.of("BOOT-INF/classes/a/B.class", "BOOT-INF/lib/c.jar")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.getBytes(StandardCharsets.UTF_8));
            }
        }
        String outer = app.toUri().getRawPath();
        URL[] urls = {
            url(notation.formatted(outer, "BOOT-INF/classes/")), url(notation.formatted(outer, "BOOT-INF/lib/c.jar"))
        };

        List<Path> paths = snapshot(new ClassPath(app.toString(), List.of(new URLClassLoader(urls, null)), null))
                .classPath();

        assertThat(paths).hasSize(3).startsWith(app);
        assertThat(paths.get(1).resolve("a/B.class")).hasContent("BOOT-INF/classes/a/B.class");
        assertThat(paths.get(2)).hasContent("BOOT-INF/lib/c.jar");
    }

    @Test
    void aFolderWithAColonInItsNameIsCopiedToOneWithout() throws IOException {
        Path odd = Files.createDirectory(root.resolve("12:30"));
        Files.writeString(odd.resolve("A.class"), "a");
        ClassLoader loader = new URLClassLoader(new URL[] {odd.toUri().toURL()}, null);

        Path entry = snapshot(new ClassPath(root.resolve("none").toString(), List.of(loader), null))
                .classPath()
                .get(0);

        assertThat(entry.toString()).doesNotContain(":");
        assertThat(entry.resolve("A.class")).hasContent("a");
    }

    @Test
    void aSnapshotKeepsWhatWasThereWhateverBecomesOfTheFiles() throws IOException {
        Path hosts = Files.writeString(root.resolve("host.jar"), "one");
        Path tasks = Files.writeString(root.resolve("tasks.jar"), "one");
        Path classes = Files.createDirectory(root.resolve("classes"));
        Files.writeString(classes.resolve("A.class"), "one");
        CodeSnapshot snapshot = snapshot(new ClassPath(hosts + ":" + classes, List.of(), tasks.toString()));
        snapshot.copies();
        assertThat(snapshot.classPath())
                .as("an unchanged jar of the host is used in place")
                .startsWith(hosts);

        Files.writeString(hosts, "another");
        Files.delete(tasks);
        Files.writeString(classes.resolve("A.class"), "another");

        List<Path> kept = snapshot.classPath();
        assertThat(List.of(kept.get(0), kept.get(1).resolve("A.class"), kept.get(2)))
                .allSatisfy(file -> assertThat(file).hasContent("one"));
        snapshot.close();
        assertThat(kept).noneMatch(Files::exists);
    }

    @Test
    void theJarsThatAManifestNamesCountToo() throws IOException {
        Path library =
                Files.createFile(Files.createDirectory(root.resolve("my lib")).resolve("b.jar"));
        Path app = root.resolve("app.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(app))) {
            zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            zip.write("Manifest-Version: 1.0\nClass-Path: my%20lib/b.jar gone.jar\n".getBytes(StandardCharsets.UTF_8));
        }

        assertThat(files(new ClassPath(app.toString(), List.of(), null))).containsExactly(app, library);
    }

    private static List<Path> files(ClassPath classPath) {
        return classPath.entries().stream().map(ClassPath.Entry::file).toList();
    }

    private CodeSnapshot snapshot(ClassPath classPath) {
        return new CodeSnapshot(classPath, root.resolve("copies"));
    }

    /** The JDK's own handlers know neither Spring Boot's notation nor a bare percent sign. */
    private static URL url(String text) throws IOException {
        return new URL(null, text, new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) throws IOException {
                throw new IOException("not for reading");
            }
        });
    }
}
