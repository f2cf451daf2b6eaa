package io.github.camelmpi.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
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

    /**
     * Touches and frees memory, before a sample that takes much of it. A virtual machine may hand its free pages back
     * to its host, and whichever side next uses them would pay several times the cost of its own work.
     */
    public void warmMemory(int gibibytes) throws IOException, InterruptedException {
        output(PYTHON, peer("touch_memory.py"), gibibytes);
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

    /** Fails the run unless an answer is right. */
    public static void check(boolean right, String answer) {
        if (!right) {
            throw new IllegalStateException("wrong answer: " + answer);
        }
    }
}
