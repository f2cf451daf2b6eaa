package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.frame.ProgramSpec.JsonForm;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks a world's options, and freezes them as its settings. */
final class SettingsCheck {

    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);

    private SettingsCheck() {}

    /** @param inProcess whether the ranks' processes run already, so that no launcher gives them their environment */
    static WorldSettings check(WorldConfiguration given, boolean inProcess) {
        long launchTimeout = time("launchTimeout", given.getLaunchTimeout(), SHORTEST_TIMEOUT);
        RankSettings ranks = new RankSettings(
                Map.copyOf(given.getTasks()),
                Map.copyOf(given.getTaskProperties()),
                given.getTaskRoutes(),
                programs(given, inProcess ? variables(given.getEnvironment()) : Map.of()),
                given.getDevices(),
                within("maxPayloadBytes", given.getMaxPayloadBytes(), 1, Payloads.MAX_BYTES),
                time("heartbeatTimeout", given.getHeartbeatTimeout(), SHORTEST_TIMEOUT),
                time("interruptTimeout", given.getInterruptTimeout(), SHORTEST_TIMEOUT),
                time("collectiveTimeout", given.getCollectiveTimeout(), Duration.ZERO),
                launchTimeout);
        return new WorldSettings(
                ranks,
                (int) within("maxInFlight", given.getMaxInFlight(), 1, 1 << 24),
                (int) within("retries", given.getRetries(), 0, Integer.MAX_VALUE),
                (int) within("maxRestarts", given.getMaxRestarts(), 0, Integer.MAX_VALUE),
                launchTimeout,
                time("idleTimeout", given.getIdleTimeout(), Duration.ZERO));
    }

    /** A warning for each option that is set and has nothing to act on. */
    static List<String> unusedOptions(WorldConfiguration given, ProgramSettings programs) {
        List<String> warnings = new ArrayList<>();
        if (given.getResultRegex() != null
                && programs.specs().stream().noneMatch(spec -> spec.resultRule() instanceof ProgramSpec.OneShot)) {
            warnings.add("resultRegex is ignored: no program starts once per task");
        }
        if (given.isAnswerPipe() && persistentPrograms(given).isEmpty()) {
            warnings.add("answerPipe is ignored: persistentPrograms names no program");
        }
        if (!programs.environment().isEmpty() && programs.specs().isEmpty()) {
            warnings.add(
                    "Java tasks do not see environment" + programs.environment().keySet()
                            + " when the ranks are embedded or attached; set it for the process itself");
        }
        return warnings;
    }

    private static List<String> persistentPrograms(WorldConfiguration given) {
        return Arrays.stream(Objects.requireNonNullElse(given.getPersistentPrograms(), "")
                        .split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static ProgramSettings programs(WorldConfiguration given, Map<String, String> environment) {
        List<String> persistent = persistentPrograms(given);
        String json = given.getTaskProperties().getOrDefault(JsonForm.PROPERTY, "values");
        List<ProgramSpec> specs = new ArrayList<>();
        given.getPrograms()
                .forEach((name, commandLine) -> specs.add(new ProgramSpec(
                        name,
                        commandLine,
                        persistent.contains(name)
                                ? new ProgramSpec.Persistent(given.isAnswerPipe())
                                : new ProgramSpec.OneShot(given.getResultRegex()),
                        json.equals("text") ? JsonForm.TEXT : JsonForm.VALUES)));
        Set<String> names = given.getPrograms().keySet();
        String problem = persistent.stream()
                .filter(name -> !names.contains(name))
                .map(name -> "persistentPrograms names " + name + ", but the programs are " + names)
                .findFirst()
                .orElse(
                        json.matches("values|text")
                                ? null
                                : "taskProperties[" + JsonForm.PROPERTY + "] is \"" + json
                                        + "\", expected values or text");
        return new ProgramSettings(
                List.copyOf(specs),
                problem,
                given.isKeepLauncherEnvironment(),
                given.getDeviceVariable(),
                environment,
                Path.of("").toAbsolutePath().toString());
    }

    private static Map<String, String> variables(Map<String, String> environment) {
        environment.forEach(CommandLines::checkVariable);
        return Map.copyOf(environment);
    }

    private static long time(String option, Duration value, Duration least) {
        if (value.compareTo(least) < 0) {
            throw new InvalidInputException(
                    option + " is " + value.toMillis() + " ms, expected " + least.toMillis() + " ms or more");
        }
        return WorldSettings.nanos(value);
    }

    private static long within(String option, long value, long least, long most) {
        if (value < least || value > most) {
            throw new InvalidInputException(option + " is " + value + ", expected " + least + " to " + most);
        }
        return value;
    }
}
