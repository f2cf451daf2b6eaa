package io.github.camelmpi.cli;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.command.CompletionCommand;
import io.github.camelmpi.cli.command.DemoCommand;
import io.github.camelmpi.cli.command.DoctorCommand;
import io.github.camelmpi.cli.command.InspectCommand;
import io.github.camelmpi.cli.command.LogCommand;
import io.github.camelmpi.cli.command.MapCommand;
import io.github.camelmpi.cli.command.PackCommand;
import io.github.camelmpi.cli.command.RunCommand;
import io.github.camelmpi.cli.command.StatusCommand;
import io.github.camelmpi.cli.command.SweepCommand;
import io.github.camelmpi.cli.command.WeightsCommand;
import io.github.camelmpi.cli.input.TextFile;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.ProgramOptions;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.LogProvider;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.Preloader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code camel-mpi} command. */
@Command(
        name = "camel-mpi",
        description = "Runs Camel routes, programs, sweeps and weight exports on MPI ranks.",
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 done, 1 work failed, 2 bad usage or input.",
        subcommands = {
            // In the order of the help text.
            DemoCommand.class,
            MapCommand.class,
            WeightsCommand.class,
            InspectCommand.class,
            PackCommand.class,
            RunCommand.class,
            SweepCommand.class,
            StatusCommand.class,
            LogCommand.class,
            DoctorCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class,
        })
public final class Main {

    private Main() {}

    public static void main(String[] arguments) {
        Preloader.start(true);
        // No option has such a type, and picocli would load two modules to convert to them.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        Terminal.install();
        int status = execute(arguments);
        Optional<String> lost = Terminal.lostOutput();
        lost.ifPresent(reason -> Terminal.notice("cannot write to standard output: " + reason));
        System.exit(status == ExitStatus.DONE && lost.isPresent() ? ExitStatus.WORK_FAILED : status);
    }

    /** Runs a command and returns its exit status. */
    static int execute(String... arguments) {
        // What follows "--" is another program's command line, which the parser must not interpret.
        List<String> all = List.of(arguments);
        int dashes = all.indexOf("--");
        List<String> own = dashes < 0 ? all : all.subList(0, dashes);
        List<String> program = dashes < 0 ? List.of() : all.subList(dashes + 1, all.size());
        return parser(own).setExecutionStrategy(parsed -> run(parsed, program)).execute(own.toArray(String[]::new));
    }

    /** Inspecting every command would delay the start, so when the arguments name one the parser has only that. */
    private static CommandLine parser(List<String> arguments) {
        for (Class<?> command : Main.class.getAnnotation(Command.class).subcommands()) {
            String name = command.getAnnotation(Command.class).name();
            boolean describesOthers = command == CommandLine.HelpCommand.class || command == CompletionCommand.class;
            if (arguments.indexOf(name) == 0 && !describesOthers) {
                return configure(new CommandLine(CommandSpec.create().name("camel-mpi")).addSubcommand(command));
            }
        }
        CommandLine parser = new CommandLine(new Main());
        String version = Main.class.getPackage().getImplementationVersion();
        parser.getCommandSpec().version("camel-mpi " + Objects.requireNonNullElse(version, "(unpackaged)"));
        return configure(parser);
    }

    private static CommandLine configure(CommandLine parser) {
        return parser.registerConverter(Duration.class, Main::time)
                .registerConverter(Path.class, Main::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
                .setParameterExceptionHandler((error, arguments) -> reportUsage(error))
                .setExecutionExceptionHandler((error, command, parsed) -> ErrorMessages.report(error));
    }

    private static int run(ParseResult parsed, List<String> program) {
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        if (!parsed.hasSubcommand()) {
            parsed.commandSpec().commandLine().usage(System.err);
            return ExitStatus.BAD_INPUT;
        }
        CommandLine command = parsed.subcommand().commandSpec().commandLine();
        boolean takesProgram = false;
        for (Object mixin : command.getMixins().values()) {
            if (mixin instanceof CommonOptions common) {
                LogProvider.configure(common.verbose());
            } else if (mixin instanceof ProgramOptions options) {
                options.setWords(program);
                takesProgram = true;
            }
        }
        if (!takesProgram && !program.isEmpty()) {
            throw new ParameterException(command, command.getCommandName() + " takes no program after --");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int reportUsage(ParameterException error) {
        CommandLine command = error.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("camel-mpi: " + String.valueOf(error.getMessage()).replaceFirst("^Error: ", ""));
        UnmatchedArgumentException.printSuggestions(error, err);
        if (error instanceof UnmatchedArgumentException
                && command.getMixins().values().stream().anyMatch(ProgramOptions.class::isInstance)) {
            err.println("A program and its arguments go after --");
        }
        err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        return ExitStatus.BAD_INPUT;
    }

    private static Path path(String text) throws IOException {
        if (text.isEmpty()) {
            throw new TypeConversionException("the path is empty; for the working directory, write .");
        }
        if (TextFile.isClosedStandardInput(Path.of(text))) {
            throw new TypeConversionException("cannot read " + text + ": standard input is closed");
        }
        return Path.of(text);
    }

    private static Duration time(String text) {
        try {
            return Durations.parse(text);
        } catch (InvalidInputException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
