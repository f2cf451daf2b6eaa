package io.github.camelmpi.component;

import io.github.camelmpi.api.MpiException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses a Camel that is too old, before a method that it lacks is called. */
final class CamelVersion {

    private static final int MAJOR = 4;
    private static final int OLDEST_MINOR = 10;
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,4})\\.(\\d{1,4}).*");

    private CamelVersion() {}

    /** A version that cannot be read, as from a shaded jar, passes. */
    static void require(@Nullable String version) {
        Matcher numbers = NUMBERS.matcher(String.valueOf(version));
        if (numbers.matches()
                && Arrays.compare(
                                new int[] {Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2))},
                                new int[] {MAJOR, OLDEST_MINOR})
                        < 0) {
            throw new MpiException("camel-mpi needs Camel " + MAJOR + "." + OLDEST_MINOR
                    + " or newer, but this application has " + version);
        }
    }
}
