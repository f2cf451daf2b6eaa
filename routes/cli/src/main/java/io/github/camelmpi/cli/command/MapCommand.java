package io.github.camelmpi.cli.command;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.campaign.Campaign;
import io.github.camelmpi.campaign.RefusedInput;
import io.github.camelmpi.cli.input.Input;
import io.github.camelmpi.cli.options.CampaignOptions;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.InputOptions;
import io.github.camelmpi.cli.options.ProgramOptions;
import io.github.camelmpi.cli.options.ResourceOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.component.TaskOptions;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.SymbolicLinks;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs a program once per input, and prints the outcomes in input order as they come. */
@Command(
        name = "map",
        description =
                "Runs a program once for each row of a table, line of JSON or line of text, and prints one line for each.",
        customSynopsis = "camel-mpi map [--input FILE] [--lines] [--out DIR] [OPTIONS] -- PROGRAM ARG...")
public final class MapCommand implements Callable<Integer> {

    private static final Duration QUIET_START = Duration.ofSeconds(2);
    private static final Duration REDRAW = Duration.ofMillis(50);

    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final CampaignOptions campaign = new CampaignOptions();

    @Mixin
    private final ProgramOptions program = new ProgramOptions();

    @Mixin
    private final ResourceOptions resources = new ResourceOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    /** Where an input came from. */
    private record Origin(long line, @Nullable String problem) {}

    private final Queue<Origin> origins = new ConcurrentLinkedQueue<>();
    private long done;
    private long failed;
    private int total;
    private boolean complete;

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        Stream<Input> inputs = input.open(program, settings.world());
        program.addTo(settings);
        resources.addTo(settings.world(), 1);
        // As text, numbers of any size and precision reach the program, and come back, unchanged.
        settings.world().useJsonTextForPrograms();
        TaskSpec task = task();
        Path out = campaign.out()
                .map(Path::toAbsolutePath)
                .map(SymbolicLinks::resolved)
                .orElse(null);
        if (out != null && Files.exists(out.resolve(Journal.FILE))) {
            // A campaign that is finished, or a folder that is refused, starts no rank.
            settings.launchOnFirstUse();
        }
        // Starting Camel would hold up the first result, and no route is needed.
        return RouteRunner.runWithoutRoutes(settings, world -> {
            Iterator<Object> elements = inputs.map(this::noteOrigin).iterator();
            total = out == null ? 0 : input.count();
            Scatter outcomes = out == null
                    ? world.scatter(task, elements, Scatter.Order.INPUT)
                    : Campaign.start(
                            world,
                            task,
                            elements,
                            new Campaign.Options(out, Scatter.Order.INPUT, campaign.retriesFailed(), total));
            try (outcomes) {
                return print(outcomes, Terminal.results());
            } finally {
                Terminal.endProgress();
                campaign.out().ifPresent(this::pointTo);
                if (out == null && SignalHandler.received()) {
                    Terminal.notice("results that were not yet printed are lost; --out DIR keeps them, and resumes");
                }
            }
        });
    }

    private TaskSpec task() {
        TaskOptions options = new TaskOptions();
        options.setFailureRetries(program.failureRetries());
        program.timeout().ifPresent(options::setTimeout);
        program.timeRequest().ifPresent(options::setTimeRequest);
        resources.applyTo(options);
        return campaign.applyTo(options.toTaskSpec(ProgramOptions.TASK));
    }

    private void pointTo(Path folder) {
        String advice = complete
                ? failed > 0 ? "; --retry-failed runs the failed ones again" : ""
                : "; the same command runs what is unfinished";
        Terminal.notice("the results are in " + folder + advice);
    }

    private Object noteOrigin(Input next) {
        origins.add(new Origin(next.line(), next.problem()));
        return next.problem() != null && campaign.out().isPresent()
                ? new RefusedInput("line " + next.line() + ": " + next.problem())
                : next.json();
    }

    private int print(Scatter outcomes, OutputStream out) {
        long start = System.nanoTime();
        long due = QUIET_START.toNanos();
        while (outcomes.hasNext() && !SignalHandler.received()) {
            String line = describe(outcomes.next(), origins.remove());
            try {
                out.write(line.getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                return Terminal.statusAfter(e);
            }
            long nanos = System.nanoTime() - start;
            if (nanos > due) {
                due = nanos + REDRAW.toNanos();
                showProgress(nanos);
            }
        }
        complete = !SignalHandler.received();
        if (due > QUIET_START.toNanos()) {
            showProgress(System.nanoTime() - start);
        }
        Terminal.endProgress();
        if (failed > 0) {
            Terminal.notice(failed + " of " + done + " inputs failed");
        }
        return failed > 0 ? ExitStatus.WORK_FAILED : ExitStatus.DONE;
    }

    /** A campaign's lines may come from its journal, so their rate would say nothing. */
    private void showProgress(long nanos) {
        String counts = String.format(
                Locale.ROOT,
                "%,d%s done, %,d failed",
                done - failed,
                total == 0 ? "" : " of " + NumberText.count(total),
                failed);
        Terminal.progress(
                done,
                total,
                counts
                        + (campaign.out().isPresent()
                                ? ""
                                : String.format(Locale.ROOT, ", %,.1f/s", done * 1e9 / nanos)));
    }

    private String describe(Outcome outcome, Origin origin) {
        done++;
        String start = "{\"index\":" + outcome.index();
        if (!(outcome instanceof Outcome.Failure failure)) {
            return start + ",\"result\":" + outcome.get() + "}\n";
        }
        if (failure.error() instanceof WorldUnavailableException || failure.error() instanceof InvalidInputException) {
            // No fault of this input, and every later one would fail in the same way.
            throw failure.error();
        }
        failed++;
        StringBuilder line = new StringBuilder(start + ",\"error\":\"");
        JsonStringEncoder.getInstance().quoteAsString(ControlCharacters.escape(explain(failure.error(), origin)), line);
        return line.append("\"}\n").toString();
    }

    private static String explain(MpiException error, Origin origin) {
        if (origin.problem() != null) {
            return "line " + origin.line() + ": " + origin.problem();
        }
        if (error instanceof TaskFailedException task && task.remote().invalidInput()) {
            return "line " + origin.line() + ": " + task.remote().message();
        }
        return ErrorMessages.describe(error);
    }
}
