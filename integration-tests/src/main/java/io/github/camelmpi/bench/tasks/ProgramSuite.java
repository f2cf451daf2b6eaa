package io.github.camelmpi.bench.tasks;

import static io.github.camelmpi.bench.Bench.OURS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Whole commands that run a small program many times: {@code map} beside xargs and GNU parallel. */
public final class ProgramSuite implements Suite {

    private static final int RUNS = 5_000;
    private static final String ECHO = "/bin/echo";
    private static final String PARALLEL = "GNU parallel";
    private static final Figure PLAIN = Figure.cost("5,000 runs of /bin/echo", "s");
    private static final Figure KEPT = Figure.cost("5,000 runs of /bin/echo, with a journal and their output", "s");
    private static final Figure FIRST = Figure.cost("from the map command to its first result", "s");

    @Override
    public void run(Bench bench) throws Exception {
        List<String> numbers =
                IntStream.range(0, RUNS).mapToObj(String::valueOf).toList();
        List<String> results = numbers.stream()
                .map(n -> "{\"index\":" + n + ",\"result\":" + n + "}")
                .toList();
        Path list = Files.write(bench.scratch().resolve("list"), numbers);
        List<Object> map = List.of(bench.command(), "map", "--lines", "--input", list);
        int cores = Runtime.getRuntime().availableProcessors();
        // The first command after a build makes the class archive.
        firstResultSeconds(bench);
        for (int round = 0; round < bench.rounds(); round++) {
            Path folder = Files.createTempDirectory(bench.scratch(), "programs");
            bench.record(FIRST, OURS, firstResultSeconds(bench));
            bench.record(PLAIN, OURS, seconds(results, map, "--", ECHO));
            bench.record(PLAIN, "xargs", seconds(numbers, "xargs", "-a", list, "-n1", "-P" + cores, ECHO));
            bench.record(PLAIN, PARALLEL, seconds(numbers, "parallel", ECHO, "::::", list));
            bench.record(KEPT, OURS, seconds(results, map, "--out", folder.resolve("out"), "--", ECHO));
            List<Object> keep = List.of("--joblog", folder.resolve("log"), "--results", folder.resolve("results"));
            bench.record(KEPT, PARALLEL, seconds(List.of(), "parallel", keep, ECHO, "::::", list));
            for (String number : numbers) {
                Path kept = folder.resolve("results/1/" + number + "/stdout");
                Bench.check(Files.readString(kept).strip().equals(number), kept.toString());
            }
        }
    }

    /** Times a command that must print these lines, in any order. */
    private static double seconds(List<String> expected, Object... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String output = Bench.output(command);
        double seconds = Bench.secondsSince(start);
        Bench.check(
                output.lines()
                        .sorted()
                        .toList()
                        .equals(expected.stream().sorted().toList()),
                "the lines of " + command[0]);
        return seconds;
    }

    private static double firstResultSeconds(Bench bench) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process map = new ProcessBuilder(bench.command().toString(), "map", "--", "cat")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream in = map.getOutputStream()) {
            in.write("7\n".getBytes(UTF_8));
        }
        try (BufferedReader out = map.inputReader(UTF_8)) {
            String line = out.readLine();
            double seconds = Bench.secondsSince(start);
            Bench.check("{\"index\":0,\"result\":7}".equals(line) && map.waitFor() == 0, "map printed " + line);
            return seconds;
        }
    }
}
