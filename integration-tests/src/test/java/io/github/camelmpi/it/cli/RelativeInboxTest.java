package io.github.camelmpi.it.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process of its own, since a test cannot change its working directory. */
class RelativeInboxTest {

    private static final List<String> INBOXES = List.of(".", "./", ".hidden/..", ".hidden", "..", "../work");

    @TempDir
    Path folder;

    @Test
    void anInboxWhoseNameBeginsWithADotFindsItsFiles() throws IOException {
        Path work = Files.createDirectories(folder.resolve("work/.hidden")).getParent();
        StringBuilder routes = new StringBuilder();
        List<Path> done = new ArrayList<>();
        for (String inbox : INBOXES) {
            String name = "space" + done.size() + ".yaml";
            Files.writeString(
                    work.resolve(inbox).resolve(name),
                    "hyperparameter: {x: {domain: uniform, data: [0, 1]}}\nsolver: random\nmax_iterations: 1\n");
            routes.append("""
                    - templatedRoute:
                        routeTemplateRef: mpi-sweep-on-file
                        parameters:
                          - {name: inbox, value: "%s"}
                          - {name: include, value: %s}
                          - {name: runs, value: runs%d}
                          - {name: task, value: score}
                    """.formatted(inbox, name, done.size()));
            done.add(work.resolve(inbox).resolve(".done").resolve(name));
        }
        Files.writeString(work.resolve("routes.yaml"), routes);

        try (Invocation run = Invocation.shell(
                work, "exec \"$CLI\" run routes.yaml --launcher embedded --ranks 1 -p 'programs[score]=echo 1'")) {
            run.awaitUntil(() -> done.stream().allMatch(Files::exists));
            run.handle().destroy();
            Invocation.assertAllEnd(List.of(run.handle()));
        }
    }
}
