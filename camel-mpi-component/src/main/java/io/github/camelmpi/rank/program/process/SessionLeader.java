package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A process to start as the leader of a new session, with a pipe for its standard input.
 *
 * @param program the file that the command's first word names
 */
record SessionLeader(Path program, List<String> command, Map<String, String> environment, Path directory) {

    /**
     * The path to execute in the directory, which a script sees as its own name. Empty if only a search of a relative entry
     * of {@code PATH} would spell it.
     */
    Optional<String> executable() {
        String word = command.get(0);
        if (word.contains("/")) {
            return Optional.of(word);
        }
        return program.startsWith(directory)
                        && !environment.getOrDefault("PATH", "").matches("/[^:]*(:/[^:]*)*")
                ? Optional.empty()
                : Optional.of(program.toString());
    }

    /**
     * Starts it through {@code setsid}, as the JDK cannot make a session itself.
     *
     * @param output and {@code error} are named pipes that have a reader
     */
    Process startWithJdk(Path output, Path error) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Reaper.inNewGroup(command))
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(error.toFile());
        // Only what differs is set, so inherited values keep bytes that Java cannot decode.
        Map<String, String> inherited = builder.environment();
        inherited.keySet().removeIf(name -> !environment.containsKey(name));
        environment.forEach((name, value) -> {
            if (!value.equals(System.getenv(name))) {
                inherited.put(name, value);
            }
        });
        return builder.start();
    }
}
