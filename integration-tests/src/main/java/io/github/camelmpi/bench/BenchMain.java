package io.github.camelmpi.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.bench.collective.CollectiveSuite;
import io.github.camelmpi.bench.hdf5.GrowthSuite;
import io.github.camelmpi.bench.hdf5.WriteSuite;
import io.github.camelmpi.bench.simulation.SimulationSuite;
import io.github.camelmpi.bench.solvers.OptunaQualitySuite;
import io.github.camelmpi.bench.solvers.SolverQualitySuite;
import io.github.camelmpi.bench.solvers.SolverTimeSuite;
import io.github.camelmpi.bench.sweep.SweepSuite;
import io.github.camelmpi.bench.tasks.CampaignSuite;
import io.github.camelmpi.bench.tasks.FaultSuite;
import io.github.camelmpi.bench.tasks.ProgramSuite;
import io.github.camelmpi.bench.tasks.ScaleSuite;
import io.github.camelmpi.bench.tasks.TaskSuite;
import io.github.camelmpi.bench.weights.WeightsSuite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.camel.util.FileUtil;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code bin/bench}. */
@Command(name = "bin/bench", description = "Runs camel-mpi and its peers in turns, and compares them.")
public final class BenchMain implements Callable<Integer> {

    private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

    static {
        SUITES.put("programs", new ProgramSuite());
        SUITES.put("tasks", new TaskSuite());
        SUITES.put("campaign", new CampaignSuite());
        SUITES.put("faults", new FaultSuite());
        SUITES.put("collectives", new CollectiveSuite());
        SUITES.put("scale", new ScaleSuite());
        SUITES.put("simulation", new SimulationSuite());
        SUITES.put("solvers", new SolverTimeSuite());
        SUITES.put("solver-quality", new SolverQualitySuite());
        SUITES.put("optuna", new OptunaQualitySuite());
        SUITES.put("sweep", new SweepSuite());
        SUITES.put("write", new WriteSuite());
        SUITES.put("growth", new GrowthSuite());
        SUITES.put("weights", new WeightsSuite());
    }

    @Parameters(completionCandidates = Names.class, description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
    private List<String> suites = new ArrayList<>();

    @Option(names = "--rounds", description = "Samples of each figure; ${DEFAULT-VALUE} by default.")
    private int rounds = 5;

    @Option(names = "--json", description = "Prints JSON, with every sample, instead of a table.")
    private boolean json;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    static final class Names extends ArrayList<String> {
        Names() {
            super(SUITES.keySet());
        }
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchMain()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (rounds < 1 || !SUITES.keySet().containsAll(suites)) {
            System.err.println("expected --rounds of 1 or more, and suites among " + SUITES.keySet());
            return 2;
        }
        Path checkout = Path.of(System.getProperty("camelmpi.checkout"));
        Path scratch = Files.createTempDirectory(Files.createDirectories(checkout.resolve("target")), "bench");
        Samples samples = new Samples();
        try {
            for (String name : suites.isEmpty() ? SUITES.keySet() : suites) {
                System.err.println("measuring " + name);
                Objects.requireNonNull(SUITES.get(name)).run(new Bench(checkout, scratch, rounds, samples));
            }
        } finally {
            FileUtil.removeDir(scratch.toFile());
            System.out.println(
                    json
                            ? new ObjectMapper()
                                    .writerWithDefaultPrettyPrinter()
                                    .writeValueAsString(samples.rows())
                            : samples.table());
        }
        return 0;
    }
}
