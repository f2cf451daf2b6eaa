package io.github.camelmpi.it.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A host with two ranks in a JVM of its own, so that a test can kill it or limit its heap. It obeys lines of input. */
final class ExportingHost implements AutoCloseable {

    static final int WIDTH = 100;
    static final int BATCH_ROWS = 50_000;

    private final Process process;
    private final PrintStream commands;
    private final BufferedReader replies;

    ExportingHost(Path file, String... jvmOptions) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(jvmOptions));
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), ExportingHost.class.getName(), file.toString()));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        commands = new PrintStream(process.getOutputStream(), true, UTF_8);
        replies = process.inputReader(UTF_8);
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    /** Its ranks, once they are ready for work. */
    List<ProcessHandle> ranks() throws IOException {
        commands.println("ranks");
        return Stream.of(replies.readLine().split(" "))
                .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                .toList();
    }

    /** Starts writing a matrix that counts up from {@code base}; if that is odd, one rank declares no count. */
    void export(long rowsPerRank, long base) {
        commands.println("export " + rowsPerRank + " " + base);
    }

    /** Starts writing the numbers from 0, as a lazy stream of maps, with a task or none. */
    void stream(long count, String task) {
        commands.println("stream " + count + " " + task);
    }

    /** Starts adding a batch of rows, all of whose values are its number, with that number as its key. */
    void extend(int batch) {
        commands.println("extend " + batch);
    }

    /** {@code done}, the write's error, or null if the host has died. */
    @Nullable
    String outcome() throws IOException {
        return replies.readLine();
    }

    @Override
    public void close() {
        commands.close();
        process.onExit().join();
    }

    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[0]);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 2, world -> world.setMaxRestarts(100))) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                try {
                    System.out.println(obey(line.split(" ", -1), ranks, file));
                } catch (MpiException e) {
                    System.out.println(e.toString().replace('\n', ' '));
                }
            }
        }
    }

    private static String obey(String[] words, Ranks ranks, Path file) throws Exception {
        if (words[0].equals("ranks")) {
            ranks.request("mpi:all:echo?replay=true", 0, Map.of());
            return ranks.world().status().ranks().stream()
                    .map(rank -> Long.toString(rank.pid()))
                    .collect(Collectors.joining(" "));
        }
        long count = Long.parseLong(words[1]);
        if (words[0].equals("extend")) {
            long[] rows = new long[BATCH_ROWS];
            Arrays.fill(rows, count);
            ranks.request(
                    "mpi:write?fileExist=Extend&file=" + file,
                    Map.of("a", rows, "b", rows),
                    Map.of(MpiHeaders.WRITE_KEY, count));
            return "done";
        }
        if (words[0].equals("stream")) {
            ranks.write(
                    words[2],
                    file,
                    "",
                    Stream.iterate(0L, n -> n + 1).limit(count).map(n -> Map.of("n", n)));
        } else {
            double base = Double.parseDouble(words[2]);
            Slab second = new Slab(count, WIDTH, base + (double) count * WIDTH, base % 2 == 0, "");
            ranks.write("Matrix", file, "", List.of(Slab.of(count, WIDTH, base), second));
        }
        return "done";
    }
}
