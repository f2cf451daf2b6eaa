package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.ReportPattern;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.frame.ProgramSpec.JsonForm;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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
                routeFiles(given.getTaskRoutes()),
                given.launchesIndirectly(),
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
                time("idleTimeout", given.getIdleTimeout(), Duration.ZERO),
                time("queueTimeout", given.getQueueTimeout(), Duration.ZERO),
                given.waitsWhenUnavailable());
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
        Map<String, Boolean> ofSbatch = new TreeMap<>(Map.of(
                "sbatch",
                !given.getSbatch().isEmpty(),
                "batchLauncher",
                given.getBatchLauncher() != LauncherKind.MPIRUN,
                "minJobs",
                given.getMinJobs() != 0,
                "maxJobs",
                given.getMaxJobs() != null,
                "queueTimeout",
                !given.getQueueTimeout().isZero(),
                "prologue",
                given.getPrologue() != null && !given.usesRemoteFiles()));
        ofSbatch.forEach((option, set) -> {
            if (set && given.getLauncher() != LauncherKind.SBATCH) {
                warnings.add(option + " is ignored: the launcher is not sbatch");
            }
        });
        if (given.getStage() != null && !given.usesRemoteFiles()) {
            warnings.add("stage is ignored: without ssh, the ranks share the host's files");
        }
        return warnings;
    }

    /** A source that is no readable file here is left for the ranks to find, or to miss. */
    private static List<RankSettings.RouteFile> routeFiles(@Nullable String sources) {
        List<RankSettings.RouteFile> files = new ArrayList<>();
        for (String source : Objects.requireNonNullElse(sources, "").split(",", -1)) {
            File file = new File(source.strip().replaceFirst("^file:", "")).getAbsoluteFile();
            try {
                if (file.isFile()) {
                    files.add(new RankSettings.RouteFile(
                            source.strip(), file.toPath().normalize().toString(), Files.readAllBytes(file.toPath())));
                }
            } catch (IOException e) {
                throw new InvalidInputException("cannot read the task routes " + file + ": " + FileErrors.reason(e), e);
            }
        }
        return List.copyOf(files);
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
        Optional.ofNullable(given.getReportRegex()).ifPresent(ReportPattern::compile);
        List<ProgramSpec> specs = new ArrayList<>();
        given.getPrograms()
                .forEach((name, commandLine) -> specs.add(new ProgramSpec(
                        name,
                        commandLine,
                        persistent.contains(name)
                                ? new ProgramSpec.Persistent(given.isAnswerPipe())
                                : new ProgramSpec.OneShot(given.getResultRegex(), given.isTextResult()),
                        json.equals("text") ? JsonForm.TEXT : JsonForm.VALUES,
                        given.getReportRegex())));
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
                given.usesRemoteFiles() ? "" : Path.of("").toAbsolutePath().toString(),
                given.getMpirun());
    }

    private static Map<String, String> variables(Map<String, String> environment) {
        environment.forEach(CommandLines::checkVariable);
        return Map.copyOf(environment);
    }

    static long time(String option, Duration value, Duration least) {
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
