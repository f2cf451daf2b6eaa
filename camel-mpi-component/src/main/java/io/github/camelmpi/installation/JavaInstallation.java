package io.github.camelmpi.installation;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Java that ranks run on.
 *
 * @param feature its feature release, such as 17
 */
public record JavaInstallation(FoundPath executable, int feature) {

    private static final int OLDEST = 17;
    private static final Pattern FEATURE = Pattern.compile("(?m)(?:^JAVA_VERSION=\"|^java\\.base@)(\\d+)");

    /** The Java that the option names, else JAVA_HOME's if it is new enough, else this process's. */
    public static JavaInstallation find(InstallationOptions options) {
        String given = options.java();
        if (given != null) {
            return inspect(given, "the option java", options)
                    .orElseThrow(() -> new InvalidInputException("java=" + given + " is not Java " + OLDEST
                            + " or newer; give a JDK's folder or its java program"));
        }
        return options.variable("JAVA_HOME")
                .flatMap(home -> inspect(home, "JAVA_HOME", options))
                .orElseGet(JavaInstallation::current);
    }

    public static JavaInstallation current() {
        Path home = Path.of(System.getProperty("java.home"));
        return new JavaInstallation(
                new FoundPath(home.resolve("bin/java"), "this process"),
                Runtime.version().feature());
    }

    private static Optional<JavaInstallation> inspect(String given, String source, InstallationOptions options) {
        Optional<Path> executable = options.executable(given + "/bin/java").or(() -> options.executable(given));
        return executable.flatMap(java -> {
            // A wrapper script has no release file, so it is asked.
            String facts =
                    release(java).orElseGet(() -> CommandOutput.ask(options.environment(), java, "--list-modules"));
            Matcher found = FEATURE.matcher(facts);
            int feature = found.find() ? Integer.parseInt(found.group(1)) : 0;
            return feature < OLDEST
                    ? Optional.empty()
                    : Optional.of(new JavaInstallation(new FoundPath(java, source), feature));
        });
    }

    private static Optional<String> release(Path java) {
        try {
            return Optional.of(Files.readString(java.toRealPath().resolveSibling("../release")));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
