package io.github.camelmpi.it.project;

import static io.github.camelmpi.it.project.OptionPromises.broken;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.camel.tooling.model.ComponentModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Shows that the compatibility gate tells a break from an addition. */
class PromisesTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class T { public void a() {} }                | class T {}
            class T { public void a() {} }                | class T { protected void a() {} }
            class T { public void a() {} }                | class T { public int a() { return 0; } }
            class T { public void a(int i) {} }           | class T { public void a(long i) {} }
            class T { public void a() {} }                | class T { public static void a() {} }
            class T { public void a() {} }                | class T { public final void a() {} }
            class T { public void a() {} }                | class T { public void a() throws Exception {} }
            class T { public Comparable<String> a; }      | class T { public Comparable<Long> a; }
            class T { public int a; }                     | class T { public final int a = 0; }
            class T { public static final int A = 1; }    | class T { public static final int A = 2; }
            class T {}                                    | final class T {}
            class T {}                                    | abstract class T {}
            class T {}                                    | class T { public T(int i) {} }
            class T<A> {}                                 | class T<A extends Number> {}
            class T extends Error {}                      | class T extends Exception {}
            interface T { void a(); }                     | interface T { void a(); void b(); }
            interface T { void a(); }                     | interface T extends Runnable { void a(); }
            interface T { default void a() {} }           | interface T { void a(); }
            record T(int a) {}                            | record T(int a, int b) { public T(int a) { this(a, 0); } }
            enum T { A, B }                               | enum T { A }
            sealed interface T { enum A implements T {} } | sealed interface T { enum A implements T {} enum B implements T {} }
            """)
    void aBreakLosesAPromise(String before, String after) throws Exception {
        assertThat(promisesOf(after).containsAll(promisesOf(before))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class T {}                           | class T implements Cloneable { public void a() {} }
            final class T { public void a() {} } | class T { public synchronized void a() {} }
            interface T { void a(); }            | interface T { void a(); default void b() {} }
            interface T { void a(); }            | interface T extends U {} interface U { void a(); }
            enum T { A }                         | enum T { A, B }
            """)
    void anAdditionLosesNone(String before, String after) throws Exception {
        assertThat(promisesOf(after)).containsAll(promisesOf(before));
    }

    @Test
    void aFlagThatIsRenamedOrNewlyRequiredBreaksAPromiseAndOneThatIsOptionalNone() {
        OptionSpec out = OptionSpec.builder("-o", "--out")
                .type(Path.class)
                .required(true)
                .build();
        List<String> before = promisesOf(out);

        assertThat(broken(before, promisesOf(out, OptionSpec.builder("--quiet").build())))
                .isEmpty();
        assertThat(broken(before, promisesOf(out.toBuilder().required(false).build())))
                .isEmpty();
        assertThat(broken(before, promisesOf(out.toBuilder().names("--out").build())))
                .containsExactly("tool -o takes 1 values");
        assertThat(broken(
                        before,
                        promisesOf(
                                out, OptionSpec.builder("--in").required(true).build())))
                .containsExactly("tool requires only {--out}");
    }

    @Test
    void aRemovedOptionOrHeaderLosesItsPromises() throws IOException {
        ComponentModel mpi = Checkout.components().get(0);
        List<String> before = OptionPromises.of(mpi);
        mpi.getEndpointOptions().removeIf(option -> option.getName().equals("timeout"));
        mpi.getEndpointHeaders().removeIf(header -> header.getName().equals("CamelMpiKey"));

        assertThat(broken(before, OptionPromises.of(mpi)))
                .containsExactly(
                        "mpi: endpoint option timeout is java.time.Duration", "mpi: header CamelMpiKey is String");
    }

    @Test
    void aLineThatIsTakenOutOfAListingStillCounts() throws Exception {
        Path listing =
                Files.createDirectories(folder.resolve(ReleasedPromises.FOLDER)).resolve("1.txt");
        ReleasedPromises.git(folder, "init");
        for (String text : List.of("kept\ntaken out\n", "kept\n")) {
            Files.writeString(listing, text);
            ReleasedPromises.git(folder, "add", ".");
            ReleasedPromises.git(
                    folder, "-c", "user.name=test", "-c", "user.email=test", "commit", "--no-gpg-sign", "-mlist");
        }
        Files.writeString(listing, "new\n");

        assertThat(ReleasedPromises.in(folder)).containsExactly("kept", "new", "taken out");
    }

    private static List<String> promisesOf(OptionSpec... flags) {
        CommandSpec command = CommandSpec.create().name("tool");
        List.of(flags).forEach(flag -> command.addOption(flag.toBuilder().build()));
        return OptionPromises.of(command);
    }

    private List<String> promisesOf(String declaration) throws Exception {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path source = Files.writeString(
                classes.resolve("T.java"), "package io.github.camelmpi.sample; public " + declaration);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", "", "-d", classes.toString(), source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            return JavaPromises.of(loader.loadClass("io.github.camelmpi.sample.T"));
        }
    }
}
