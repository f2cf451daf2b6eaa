package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.frame.RankSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a world's options say of one of its tasks.
 *
 * @param commandLine null unless it is a program
 * @param jsonText whether it is a program whose inputs and results are JSON text
 * @param settings all of them that bear on its results. Stored results are known by these, so their wording stays.
 */
@Internal
public record TaskDescription(String name, @Nullable String commandLine, boolean jsonText, List<String> settings) {
    /** What reports call it. */
    public String title() {
        return commandLine == null ? name : commandLine;
    }

    static TaskDescription of(String name, RankSettings ranks) {
        for (ProgramSpec program : ranks.programs().specs()) {
            if (program.name().equals(name)) {
                boolean text = program.jsonForm() == ProgramSpec.JsonForm.TEXT;
                String rule = program.resultRule() instanceof ProgramSpec.OneShot once
                        ? (once.textResult() ? "text" : "json") + (once.regex() == null ? "" : " regex " + once.regex())
                        : "persistent";
                return new TaskDescription(
                        name,
                        program.commandLine(),
                        text,
                        List.of(program.commandLine(), rule, text ? "json text" : "values"));
            }
        }
        List<String> settings = new ArrayList<>(List.of(name, ranks.tasks().getOrDefault(name, "")));
        new TreeMap<>(ranks.properties()).forEach((key, value) -> settings.add(key + "=" + value));
        return new TaskDescription(name, null, false, List.copyOf(settings));
    }
}
