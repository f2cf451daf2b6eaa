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

        assertThat(classPath.resolve(root)).containsExactly(b, a, root);
    }

    @Test
    void aLoadersParentsComeBeforeIt() throws IOException {
        Path outer = Files.createDirectory(root.resolve("outer + one"));
        Path inner = Files.createDirectory(root.resolve("inner 100%"));
        ClassLoader parent = new URLClassLoader(new URL[] {outer.toUri().toURL()}, null);
        ClassLoader child = new URLClassLoader(new URL[] {url("file:" + inner + "/")}, parent);

        assertThat(new ClassPath(root.toString(), List.of(child), null).resolve(root))
                .containsExactly(root, outer, inner);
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

        List<Path> paths = new ClassPath(app.toString(), List.of(new URLClassLoader(urls, null)), null).resolve(root);

        assertThat(paths).hasSize(3).startsWith(app);
        assertThat(paths.get(1).resolve("a/B.class")).hasContent("BOOT-INF/classes/a/B.class");
        assertThat(paths.get(2)).hasContent("BOOT-INF/lib/c.jar");
    }

    @Test
    void aFolderWithAColonInItsNameIsReachedThroughALink() throws IOException {
        Path odd = Files.createDirectory(root.resolve("12:30"));
        ClassLoader loader = new URLClassLoader(new URL[] {odd.toUri().toURL()}, null);

        Path entry = new ClassPath(root.toString(), List.of(loader), null)
                .resolve(root)
                .get(1);

        assertThat(entry.toString()).doesNotContain(":");
        assertThat(entry.toRealPath()).isEqualTo(odd.toRealPath());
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
