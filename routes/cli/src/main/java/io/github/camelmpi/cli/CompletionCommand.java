package io.github.camelmpi.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints the script that completes commands and options in a shell. */
@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        mixinStandardHelpOptions = true,
        footer = "%nTo use it: source <(camel-mpi completion)")
final class CompletionCommand implements Runnable {

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("camel-mpi", Main.parser(List.of())));
    }
}
