package io.github.camelmpi.it.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The listings of the releases. They can only grow, because a line counts from the first commit that has it. */
final class ReleasedPromises {

    static final String FOLDER = "config/released";

    private ReleasedPromises() {}

    /** Every line that a listing has or, in a clone, has ever had. */
    static Set<String> in(Path checkout) throws IOException, InterruptedException {
        Set<String> promises = new TreeSet<>();
        try (Stream<Path> listings = Files.list(checkout.resolve(FOLDER))) {
            for (Path listing : listings.toList()) {
                promises.addAll(Files.readAllLines(listing));
            }
        }
        if (Files.exists(checkout.resolve(".git"))) {
            git(checkout, "log", "--patch", "--format=", "--no-color", "--no-renames", "--", FOLDER)
                    .lines()
                    .filter(line -> line.startsWith("+") && !line.startsWith("+++ "))
                    .forEach(line -> promises.add(line.substring(1)));
        }
        return promises;
    }

    static String git(Path checkout, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("git", "-C", checkout.toString()));
        command.addAll(List.of(arguments));
        Process git = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
        return output;
    }
}
