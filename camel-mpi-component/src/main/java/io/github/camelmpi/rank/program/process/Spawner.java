package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ResourceGrant;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts programs in the caller's folder, with a rank's environment less what would mislead them. */
public final class Spawner {

    /** Names a program's result file, or its answer pipe. */
    public static final String RESULT_VARIABLE = "CAMEL_MPI_RESULT";

    private static final Set<String> LINK_VARIABLES = Set.of("CAMEL_MPI_SECRET", "CAMEL_MPI_LINK");

    /** What the JDK encodes a child's arguments with; it writes "?" for what does not fit. */
    private static final Charset ARGUMENTS = Runtime.version().feature() < 18
            ? Charset.defaultCharset()
            : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    /** The system property for how many programs a rank starts before it loads {@link PosixSpawn}. */
    public static final String JDK_STARTS = "camelmpi.jdkStarts";

    /** Loading takes as long as some dozens of starts, so it must not delay a rank's first results. */
    private final int jdkStarts = Integer.getInteger(JDK_STARTS, 8);

    private final ProgramSettings settings;
    private final Reaper reaper;
    private final Path directory;
    private final NamedPipes namedPipes;
    private final Map<String, String> inherited;
    private Optional<PosixSpawn> direct = Optional.empty();
    private long starts;
    private long runs;

    public Spawner(ProgramSettings settings, Reaper reaper) {
        this.settings = settings;
        this.reaper = reaper;
        this.namedPipes = new NamedPipes(reaper);
        this.directory = Path.of(settings.directory()).toAbsolutePath();
        inherited = RankEnvironment.restored(System.getenv(), settings.keepLauncherEnvironment());
        inherited.putAll(settings.environment());
        inherited.keySet().removeIf(name -> isHidden(name, settings.keepLauncherEnvironment()));
    }

    public static boolean isHidden(String variable, boolean keepLauncherEnvironment) {
        return LINK_VARIABLES.contains(variable)
                || (!keepLauncherEnvironment && RankEnvironment.describesTheJob(variable));
    }

    public Path directory() {
        return directory;
    }

    /** A path that no run has had, in a private folder that goes when the rank does. */
    public Path newScratchPath() throws IOException {
        return reaper.scratch().resolve("result-" + ++runs + ".json");
    }

    /** How a program is used. */
    public enum Use {
        ONE_TASK,
        MANY_TASKS,
        MANY_TASKS_WITH_ANSWER_PIPE
    }

    public ProgramProcess start(List<String> words, TaskContext context, Map<String, String> variables, Use use)
            throws InterruptedException {
        Path program = checkStartable(words, context.host());
        Map<String, String> environment = new HashMap<>(inherited);
        environment.putAll(variables);
        environment.put("PWD", directory.toString());
        environment.put("CAMEL_MPI_RANK", Integer.toString(context.rank()));
        environment.put("CAMEL_MPI_SIZE", Integer.toString(context.size()));
        environment.put("CAMEL_MPI_LOCAL_RANK", Integer.toString(context.localRank()));
        environment.put("CAMEL_MPI_ATTEMPT", Integer.toString(context.attempt()));
        ResourceGrant grant = Granted.of(context);
        if (grant == null) {
            context.device().ifPresent(device -> Devices.assign(device, settings.deviceVariable(), environment));
        }
        List<OutputPipe> pipes = new ArrayList<>();
        try {
            List<String> command = words;
            if (grant != null) {
                command = new GrantedCommand(grant, settings, directory).apply(words, environment, reaper);
                program = CommandLines.findProgram(command.get(0), directory, settings.environment());
            }
            if (use == Use.MANY_TASKS_WITH_ANSWER_PIPE) {
                pipes.add(namedPipes.openOnce());
                environment.put(RESULT_VARIABLE, pipes.get(0).path().toString());
            }
            String mark = reaper.mark(environment);
            SignalProbe probe = reaper.signalProbe();
            SessionLeader leader = new SessionLeader(program, command, environment, directory);
            Process started = use == Use.ONE_TASK ? startDirectly(leader) : null;
            if (started == null) {
                // What the direct way cannot start, the JDK either can, or says why not.
                pipes.add(0, namedPipes.open());
                pipes.add(0, namedPipes.open());
                started = leader.startWithJdk(pipes.get(0).path(), pipes.get(1).path());
            }
            ProgramProcess process = new ProgramProcess(words, started, pipes, reaper, probe, mark);
            pipes.clear();
            return process;
        } catch (IOException e) {
            Throwable reason = e.getCause() == null ? e : e.getCause();
            throw ProgramException.of(words, "could not start: " + reason.getMessage(), "", false);
        } finally {
            pipes.forEach(OutputPipe::discard);
        }
    }

    private @Nullable Process startDirectly(SessionLeader leader) {
        if (starts++ == jdkStarts) {
            direct = PosixSpawn.load(inherited, ARGUMENTS);
        }
        return direct.flatMap(spawn -> spawn.start(leader)).orElse(null);
    }

    /** Returns the program's file. */
    private Path checkStartable(List<String> words, String host) {
        for (String word : words) {
            if (word.indexOf(0) >= 0) {
                throw new InvalidInputException("an argument of " + words.get(0) + " holds a NUL character");
            }
            if (!ARGUMENTS.newEncoder().canEncode(word)) {
                throw new InvalidInputException(
                        "the argument " + ProgramException.excerpt(word) + " does not fit the rank's character set, "
                                + ARGUMENTS + "; use a UTF-8 locale, such as LC_ALL=C.UTF-8");
            }
        }
        if (!Files.isDirectory(directory)) {
            throw new InvalidInputException("the working directory " + directory + " does not exist on " + host);
        }
        return CommandLines.findProgram(words.get(0), directory, settings.environment());
    }
}
