package io.github.camelmpi.support.program;

import io.github.camelmpi.api.InvalidInputException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The regex that finds a trial's reports in its output. */
public final class ReportPattern {

    public static final String STEP = "step";
    public static final String LOSS = "loss";

    private ReportPattern() {}

    /**
     * Python's {@code (?P<name>} is taken too.
     *
     * @throws InvalidInputException if it is no regex, or lacks one of the two groups
     */
    public static Pattern compile(String regex) {
        String java = regex.replace("(?P<", "(?<");
        if (!java.contains("(?<" + STEP + ">") || !java.contains("(?<" + LOSS + ">")) {
            throw new InvalidInputException("the report regex " + regex + " needs two named groups, as in"
                    + " epoch (?<step>\\d+) val_loss=(?<loss>\\S+)");
        }
        try {
            return Pattern.compile(java);
        } catch (PatternSyntaxException e) {
            throw new InvalidInputException("the report regex " + regex + ": " + e.getDescription(), e);
        }
    }
}
