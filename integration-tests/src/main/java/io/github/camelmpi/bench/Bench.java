package io.github.camelmpi.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What a suite works with: where things are, how often to measure, and where samples go. */
public final class Bench {

    /** Our side's name. */
    public static final String OURS = "camel-mpi";

    /** Debian's own Python, which has the peers' packages. */
    public static final String PYTHON = "/usr/bin/python3";

    private final Path checkout;
    private final Path scratch;
    private final int rounds;
    private final Samples samples;

    Bench(Path checkout, Path scratch, int rounds, Samples samples) {
        this.checkout = checkout;
        this.scratch = scratch;
        this.rounds = rounds;
        this.samples = samples;
    }

    /** How many samples to take of each figure and side. */
    public int rounds() {
        return rounds;
    }

    /** {@code bin/camel-mpi}. */
    public Path command() {
        return checkout.resolve("bin/camel-mpi");
    }

    public Path peer(String file) {
        return checkout.resolve("integration-tests/peers").resolve(file);
    }

    /** A folder on disk, removed after the run. */
    public Path scratch() {
        return scratch;
    }

    public void record(Figure figure, String side, double value) {
        samples.add(figure, side, value);
    }

    /** The words that start a peer on that many ranks, unbound like ours. */
    public static List<Object> mpirun(int ranks) {
        return List.of("mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n", ranks);
    }

    /** Runs a command, in which a collection stands for its words, and returns its output. Throws if it fails. */
    public static String output(Object... command) throws IOException, InterruptedException {
        List<String> words = Stream.of(command)
                .flatMap(word -> word instanceof Collection<?> several ? several.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        Process process = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", words) + " failed: " + output);
        }
        return output.strip();
    }

    /** Seconds since a reading of {@link System#nanoTime}. */
    public static double secondsSince(long start) {
        return (double) (System.nanoTime() - start) / 1e9;
    }

    public static double cpuSeconds(ProcessHandle process) {
        return (double) process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e9;
    }

    /** The processor time of the world's thread, in this process. */
    public static double worldThreadSeconds() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
                        .filter(thread ->
                                thread != null && thread.getThreadName().equals("camel-mpi-world"))
                        .mapToDouble(thread -> (double) threads.getThreadCpuTime(thread.getThreadId()))
                        .sum()
                / 1e9;
    }

    /** A line of a process's status in Linux that is a size, such as VmHWM, in MiB; 0 if it has just ended. */
    public static long statusMib(long pid, String field) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith(field + ":"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException justEnded) {
            return 0;
        }
    }

    /** Fails the run unless an answer is right. */
    public static void check(boolean right, String answer) {
        if (!right) {
            throw new IllegalStateException("wrong answer: " + answer);
        }
    }
}
