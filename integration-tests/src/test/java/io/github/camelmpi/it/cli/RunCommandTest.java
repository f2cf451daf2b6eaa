package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    @Test
    void oneFileHoldsHostRoutesAndTaskRoutesThatUseTheUsersClasses() throws Exception {
        write("Shout.java", "public class Shout { public static String of(String s) { return s.toUpperCase(); } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-d", folder + "/my classes", folder + "/Shout.java"))
                .isZero();
        write("my routes.v2.yml", """
                - route:
                    from:
                      uri: timer:start?delay=0
                      steps:
                        - setBody: {constant: {expression: "{{word}}"}}
                        - to: {uri: "mpi:all:shout"}
                        - bean: {beanType: Shout, method: "of('on the host ${body[1]}')"}
                        - to: {uri: "file:out?fileName=result"}
                - route:
                    from:
                      uri: mpi:task:shout
                      steps:
                        - bean: {beanType: Shout}
                        - setBody: {simple: {expression: "${body}{{mark}}"}}
                """);
        Invocation.shell(
                        folder,
                        "$CLI run 'my routes.v2.yml' --once --ranks 2 --classpath 'my classes' -p word=hi -p mark=!")
                .exitsWith(0);
        assertThat(folder.resolve("out/result")).hasContent("ON THE HOST HI!");
    }

    @Test
    @Tag("debian")
    void attachedRanksRunTaskRoutesFromAnEditorBesideARouteFromAHostTemplate() throws Exception {
        write("routes/a.yaml", """
                - templatedRoute:
                    routeTemplateRef: start
                - route:
                    from:
                      uri: mpi
                      parameters:
                        task: say-where
                        operation: task
                      steps:
                        - to: {uri: "direct:where"}
                """);
        write("routes/b.yaml", """
                - route:
                    from:
                      id: from-1
                      uri: direct
                      parameters:
                        name: where
                      steps:
                        - setBody: {simple: {expression: "rank ${header.CamelMpiRank}"}}
                """);
        write("routes/c.yaml", """
                - routeTemplate:
                    id: start
                    from:
                      uri: timer:start?delay=0
                      steps:
                        - to: {uri: "mpi:all:say-where"}
                        - convertBodyTo: {type: String}
                        - to: {uri: "file:out?fileName=result"}
                """);
        Invocation.shell(
                        folder,
                        "mpirun --allow-run-as-root --oversubscribe -n 2 $CLI run routes --once --launcher attached")
                .exitsWith(0);
        assertThat(folder.resolve("out/result")).hasContent("[rank 0, rank 1]");
    }

    @Test
    void onceRunsEachRouteOnceWithAllItsFilesAndQueuedWorkAndReportsAFailure() throws Exception {
        for (String name : List.of("a", "b", "c")) {
            write("in/" + name, name);
        }
        write("routes/one.yaml", """
                - route:
                    from:
                      uri: timer:often?delay=0&period=10
                      steps:
                        - setBody: {constant: {expression: tick}}
                        - to: {uri: "file:out?fileName=ticks&fileExist=Append"}
                        - throwException: {exceptionType: java.lang.IllegalStateException, message: out of tea}
                - route:
                    from:
                      uri: file:in?initialDelay=0
                      steps:
                        - convertBodyTo: {type: String}
                        - to: {uri: "seda:later"}
                """);
        write("routes/two.yml", """
                - route:
                    from:
                      uri: seda:later
                      steps:
                        - delay: {expression: {constant: {expression: "200"}}, asyncDelayed: false}
                        - to: {uri: "file:out"}
                """);
        Invocation run = Invocation.start(folder, "run", "routes", "--once").exitsWith(1);
        assertThat(run.err()).contains("out of tea").doesNotContain("\tat ", "Message History");
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a", "b", "c", "ticks");
        assertThat(folder.resolve("out/ticks")).hasContent("tick");
    }

    @Test
    void theLogShowsOnlyWhatRoutesSayUnlessItIsVerbose() throws Exception {
        write("routes.yaml", """
                - route:
                    id: talk
                    from:
                      uri: timer:once?delay=0
                      steps:
                        - log: {message: hello}
                        - log: {message: careful, loggingLevel: WARN, logName: mine}
                        - log: {message: hidden, loggingLevel: DEBUG}
                """);
        assertThat(Invocation.start(folder, "run", "routes.yaml", "--once")
                        .exitsWith(0)
                        .err())
                .isEqualTo("hello\nwarn: careful\n");
        assertThat(Invocation.start(folder, "run", "routes.yaml", "--once", "-v")
                        .exitsWith(0)
                        .err())
                .containsPattern("(?m)^[\\d:.]{12} WARN mine - careful$")
                .contains(" INFO org.apache.camel.")
                .doesNotContain("hidden");
    }

    @Test
    void onceSaysWhichFileItWaitsForAndThenUnmarshalsItsCsv() throws Exception {
        write("routes.yaml", """
                - route:
                    from:
                      uri: file:inbox?fileName=rows.csv
                      steps:
                        - unmarshal: {csv: {useMaps: true}}
                        - to: {uri: "mpi:scatter:echo"}
                        - log: {message: "got ${body}"}
                """);
        try (Invocation run = Invocation.start(folder, "run", "routes.yaml", "--once", "--ranks=1")) {
            run.awaitUntil(() -> run.err().contains("--once is waiting for a file in " + folder.resolve("inbox")));
            write("rows.csv", "name\n\"a, b\"\nc\n");
            Files.move(folder.resolve("rows.csv"), folder.resolve("inbox/rows.csv"));
            assertThat(run.exitsWith(0).err()).contains("got [{name=a, b}, {name=c}]");
        }
    }

    @Test
    void withoutOnceItRunsUntilSigterm() throws Exception {
        write("routes.yaml", """
                - route:
                    from:
                      uri: timer:often?delay=0&period=50
                      steps:
                        - to: {uri: "mpi:submit:echo"}
                        - log: {message: "came back"}
                """);
        try (Invocation run = Invocation.start(folder, "run", "routes.yaml", "--ranks=1")) {
            run.awaitUntil(() -> run.err().lines().filter("came back"::equals).count() > 2);
            List<ProcessHandle> processes = run.handle().descendants().toList();
            run.handle().destroy();
            assertThat(run.exitsUnaskedWith(143).err()).endsWith("camel-mpi: interrupted\n");
            Invocation.assertAllEnd(processes);
        }
    }
}
