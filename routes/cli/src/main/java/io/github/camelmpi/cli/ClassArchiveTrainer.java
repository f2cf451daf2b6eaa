package io.github.camelmpi.cli;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.cli.terminal.Terminal;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.camel.util.FileUtil;

/**
 * Uses the classes that commands and ranks use, without any rank process, so that the JVM can list them for a class data
 * sharing archive. The start script runs it once.
 */
public final class ClassArchiveTrainer {

    private static final String SWEEP = "hyperparameter: {x: {domain: uniform, data: [0, 1], type: float}}";
    private static final String ROUTE = """
            - route:
                from:
                  uri: timer:once?repeatCount=1&delay=0
                  steps:
                    - to:
                        uri: mpi:submit:echo
                    - log:
                        message: ${body}
            """;

    private ClassArchiveTrainer() {}

    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Terminal.install();
        Path folder = Files.createTempDirectory("camel-mpi-training-");
        try {
            Path input = Files.writeString(folder.resolve("input.jsonl"), "{\"x\": 1}\n");
            Path sweep = Files.writeString(folder.resolve("sweep.yaml"), SWEEP);
            Path route = Files.writeString(folder.resolve("route.yaml"), ROUTE);
            runEmbedded("map", "--input=" + input, "--", "echo", "{x}");
            runEmbedded("map", "--input=" + input, "--out=" + folder.resolve("kept"), "--", "echo", "{x}");
            // The launcher only says its version, so this takes the host through a launch and starts no rank.
            Main.execute(
                    "map",
                    "--input=" + input,
                    "--ranks=1",
                    "--property=hosts=localhost",
                    "--property=launcherArguments=--version",
                    "--",
                    "echo");
            runEmbedded("run", route.toString(), "--once");
            runEmbedded("sweep", sweep.toString(), "--trials=2", "--out=" + folder.resolve("out"), "--", "echo", "{x}");
            Path probe = Files.writeString(folder.resolve("probe.csv"), "name,x,y,z\ntip,0.5,1,2\n");
            Path cell = Files.writeString(folder.resolve("cell.csv"), "id,section,x,y,z\n1,0,0,0,0\n");
            runEmbedded("weights", "--electrodes=" + probe, "--segments=" + cell, "--out=" + folder.resolve("w.h5"));
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
        loadJarOf(Task.class);
        loadJarOf(Main.class);
        System.exit(0);
    }

    private static void runEmbedded(String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(1, List.of("--launcher=embedded", "--property=ranks=2"));
        Main.execute(words.toArray(String[]::new));
    }

    private static void loadJarOf(Class<?> member) throws IOException, URISyntaxException {
        Path file = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile jar = new JarFile(file.toFile())) {
            jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .forEach(name -> load(name.replace(".class", "").replace('/', '.')));
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, ClassArchiveTrainer.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            System.out.println(name + " needs an optional library, and stays out of the archive");
        }
    }
}
