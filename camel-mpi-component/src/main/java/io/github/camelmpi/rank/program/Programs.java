package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskProvider;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.ProgramSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** One rank's programs, as tasks. No process starts before the first input. */
public final class Programs implements TaskProvider {

    private final ProgramSettings settings;
    private final long maxPayloadBytes;
    private final Consumer<Frame.Notice> host;
    private final Map<String, List<String>> commands = new LinkedHashMap<>();
    private final @Nullable Pattern resultPattern;
    private final Reaper reaper = new Reaper();

    /** @throws InvalidInputException if a setting is wrong */
    public Programs(ProgramSettings settings, long maxPayloadBytes, Consumer<Frame.Notice> host) {
        this.maxPayloadBytes = maxPayloadBytes;
        this.host = host;
        this.settings = settings;
        settings.commands().forEach((name, line) -> {
            try {
                commands.put(name, CommandLines.split(line));
            } catch (InvalidInputException e) {
                throw new InvalidInputException("programs[" + name + "]: " + e.getMessage(), e);
            }
        });
        for (String name : settings.persistent()) {
            if (!commands.containsKey(name)) {
                throw new InvalidInputException(
                        "persistentPrograms names " + name + ", but the programs are " + commands.keySet());
            }
        }
        try {
            String regex = settings.resultRegex();
            resultPattern = regex == null ? null : Pattern.compile(regex, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new InvalidInputException("resultRegex " + e.getPattern() + ": " + e.getDescription(), e);
        }
    }

    @Override
    public Map<String, Task<?, ?>> tasks(RankContext rank) {
        Spawner spawner = new Spawner(settings, reaper);
        JsonForm form = JsonForm.of(rank.properties());
        Map<String, Task<?, ?>> tasks = new LinkedHashMap<>();
        commands.forEach((name, words) -> {
            Program program = new Program(
                    words,
                    SizeLimit.ofLine(maxPayloadBytes),
                    SizeLimit.ofFile(maxPayloadBytes),
                    new Notices(words, host));
            tasks.put(
                    name,
                    settings.persistent().contains(name)
                            ? new PersistentProgram(program, settings.answerPipe(), form, spawner)
                            : new OneShotProgram(program, resultPattern, form, spawner));
        });
        return tasks;
    }

    @Override
    public void close() {
        reaper.close();
    }
}
