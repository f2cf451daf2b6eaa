package io.github.camelmpi.bench.tasks;

import static io.github.camelmpi.bench.Bench.OURS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.bench.Figure;
import io.github.camelmpi.bench.Suite;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.camel.Exchange;

/** How soon a death is noticed, made good and cleared up. */
public final class FaultSuite implements Suite {

    private static final Figure NOTICED = Figure.cost("from a rank's kill to the failed exchange", "s");
    private static final Figure RECOVERED = Figure.cost("from a rank's kill to the next result", "s");
    private static final Figure CLEARED = Figure.cost("from the host's kill until no rank or program is left", "s");

    @Override
    public void run(Bench bench) throws Exception {
        try (Farm farm = new Farm(2)) {
            for (int round = 0; round < bench.rounds(); round++) {
                killRank(bench, farm, round % 2);
                bench.record(CLEARED, OURS, killHost(bench));
            }
        }
    }

    private static void killRank(Bench bench, Farm farm, int rank) throws InterruptedException {
        CompletableFuture<Exchange> open = farm.template()
                .asyncSend("mpi:all:nap", exchange -> exchange.getMessage().setBody(600_000));
        until(() -> farm.world().status().running() == 2);
        ProcessHandle victim = farm.ranks().get(rank);
        long start = System.nanoTime();
        victim.destroyForcibly();
        Bench.check(open.join().getException() instanceof RankLostException, "the exchange of a killed rank");
        bench.record(NOTICED, OURS, Bench.secondsSince(start));
        Bench.check("up".equals(farm.template().requestBody("mpi:submit:echo", "up")), "the echo after a relaunch");
        bench.record(RECOVERED, OURS, Bench.secondsSince(start));
    }

    private static double killHost(Bench bench) throws IOException, InterruptedException {
        Process host = new ProcessBuilder(bench.command().toString(), "map", "--ranks", "2", "--", "sleep", "600")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream in = host.getOutputStream()) {
            in.write("1\n2\n".getBytes(UTF_8));
        }
        until(() -> host.descendants()
                        .filter(process ->
                                process.info().commandLine().orElse("").endsWith("sleep 600"))
                        .count()
                == 2);
        List<ProcessHandle> family = host.descendants().toList();
        long start = System.nanoTime();
        host.destroyForcibly();
        until(() -> family.stream().noneMatch(FaultSuite::isRunning));
        return Bench.secondsSince(start);
    }

    /** A zombie has no command line, and does not count. */
    private static boolean isRunning(ProcessHandle process) {
        try {
            return Files.readAllBytes(Path.of("/proc/" + process.pid() + "/cmdline")).length > 0;
        } catch (IOException gone) {
            return false;
        }
    }

    private static void until(BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            Bench.check(Bench.secondsSince(start) < 60, "a minute's wait in vain");
            Thread.sleep(10);
        }
    }
}
