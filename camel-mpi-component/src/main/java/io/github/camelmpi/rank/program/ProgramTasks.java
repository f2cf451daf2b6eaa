package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskProvider;
import io.github.camelmpi.journal.OutputLog;
import io.github.camelmpi.rank.program.process.ProgramWarnings;
import io.github.camelmpi.rank.program.process.Reaper;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.ReportPattern;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ProgramSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One rank's programs, as tasks. No process starts before the first input. */
public final class ProgramTasks implements TaskProvider {

    private final ProgramSettings settings;
    private final long maxPayloadBytes;
    private final Consumer<Frame.Notice> host;
    private final Reaper reaper = new Reaper();

    public ProgramTasks(ProgramSettings settings, long maxPayloadBytes, Consumer<Frame.Notice> host) {
        this.settings = settings;
        this.maxPayloadBytes = maxPayloadBytes;
        this.host = host;
    }

    /** @throws InvalidInputException if a setting is wrong */
    @Override
    public Map<String, Task<?, ?>> tasks(RankContext rank) {
        if (settings.problem() != null) {
            throw new InvalidInputException(settings.problem());
        }
        Spawner spawner = new Spawner(settings, reaper);
        Map<String, Task<?, ?>> tasks = new LinkedHashMap<>();
        for (ProgramSpec spec : settings.specs()) {
            List<String> words = words(spec);
            Program program = new Program(
                    words,
                    new JsonBinding(spec.jsonForm()),
                    maxPayloadBytes,
                    new ProgramWarnings(words, host),
                    spawner,
                    spec.reportRegex() == null ? null : ReportPattern.compile(spec.reportRegex()));
            if (spec.resultRule() instanceof ProgramSpec.Persistent rule) {
                tasks.put(spec.name(), new PersistentProgram(program, rule));
            } else if (spec.resultRule() instanceof ProgramSpec.OneShot rule) {
                tasks.put(spec.name(), new OneShotProgram(program, rule));
            }
        }
        tasks.put(OutputLog.RUNNER, new OutputKeeper(spawner.directory(), host));
        return tasks;
    }

    private static List<String> words(ProgramSpec spec) {
        try {
            return CommandLines.split(spec.commandLine());
        } catch (InvalidInputException e) {
            throw new InvalidInputException("programs[" + spec.name() + "]: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        reaper.close();
    }
}
