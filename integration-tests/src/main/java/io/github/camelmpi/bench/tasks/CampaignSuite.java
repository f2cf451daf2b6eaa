package io.github.camelmpi.bench.tasks;

import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The resuming of a large campaign, as a whole command. */
public final class CampaignSuite implements Suite {
    private static final int MILLION = 1_000_000;
    private static final Figure FIRST_NEW = Figure.cost("Resume of a million, to the new task's start", "s");
    private static final Figure RESUME = Figure.cost("Resume of a million, whole command", "s");

    @Override
    public void run(Bench bench) throws Exception {
        resume(bench, Files.createTempDirectory(bench.scratch(), "million"));
    }

    /** Each round adds one row at the end, so every other has been looked up when it starts. */
    private static void resume(Bench bench, Path folder) throws IOException, InterruptedException {
        Path table = folder.resolve("cases.csv");
        Path ran = folder.resolve("ran");
        List<Object> map = List.of(
                "env",
                "CAMEL_MPI_OPTS=-Xmx256m",
                bench.command(),
                "map",
                "--input",
                table,
                "--out",
                folder.resolve("out"));
        for (int added = 0; added <= bench.rounds(); added++) {
            Files.write(table, lines(1 + MILLION + added, n -> n == 0 ? "seed,name" : n + ",case " + n));
            Files.deleteIfExists(ran);

            long startMillis = System.currentTimeMillis();
            long start = System.nanoTime();
            String output = Bench.output(map, "--persistent", "--", "tee", "-a", ran);
            double seconds = Bench.secondsSince(start);

            Bench.check(output.lines().count() == MILLION + added, "the number of lines");
            if (added > 0) {
                Bench.check(Files.readAllLines(ran).size() == 1, "what a resume ran");
                long ranMillis = Files.getLastModifiedTime(ran).toMillis();
                bench.record(FIRST_NEW, Bench.OURS, (double) (ranMillis - startMillis) / 1e3);
                bench.record(RESUME, Bench.OURS, seconds);
            }
        }
    }

    private static List<String> lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).toList();
    }
}
