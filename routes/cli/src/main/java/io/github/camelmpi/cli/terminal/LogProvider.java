package io.github.camelmpi.cli.terminal;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.simple.SimpleLogger;
import org.slf4j.simple.SimpleServiceProvider;

/**
 * The command line's log, which slf4j-simple writes to standard error. Without {@code --verbose} an entry is only its
 * message and cause, and shows from level INFO for routes, tasks, programs and news of the queue, and from WARN for libraries.
 */
public final class LogProvider extends SimpleServiceProvider {

    private static volatile boolean verbose;

    /** Call it before anything asks for a logger. */
    public static void configure(boolean verbose) {
        LogProvider.verbose = verbose;
        System.setProperty("slf4j.provider", LogProvider.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
        System.setProperty(SimpleLogger.SHOW_THREAD_NAME_KEY, "false");
        setLevel("io.github.camelmpi", verbose ? "debug" : "warn");
        setLevel("io.github.camelmpi.rank.output", "info");
        setLevel("io.github.camelmpi.world.remote", verbose ? "debug" : "info");
        setLevel("io.github.camelmpi.examples", "info");
        setLevel("io.github.camelmpi.campaign", "info");
        setLevel("org.apache.camel", verbose ? "info" : "warn");
        setLevel("hdf.hdf5lib", verbose ? "info" : "warn");
        setLevel("org.quartz", verbose ? "info" : "warn");
        if (verbose) {
            System.setProperty(SimpleLogger.SHOW_DATE_TIME_KEY, "true");
            System.setProperty(SimpleLogger.DATE_TIME_FORMAT_KEY, "HH:mm:ss.SSS");
        }
    }

    private static void setLevel(String logger, String level) {
        System.setProperty(SimpleLogger.LOG_KEY_PREFIX + logger, level);
    }

    static boolean verbose() {
        return verbose;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return verbose ? super.getLoggerFactory() : BriefLogger::new;
    }

    private static final class BriefLogger extends SimpleLogger {

        BriefLogger(String name) {
            super(name);
        }

        @Override
        protected boolean isLevelEnabled(int level) {
            // Work that a signal cuts short complains, and none of that is news.
            return super.isLevelEnabled(level) && !SignalHandler.received();
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                @Nullable String pattern,
                Object @Nullable [] arguments,
                @Nullable Throwable error) {
            // Camel's error handler appends a table of steps, and a heading for the trace.
            String message = String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments))
                    .split("\\R+(Message History|Stacktrace\\R)", 2)[0];
            String cause = error == null ? "" : ErrorMessages.describe(error);
            System.err.println((level == Level.INFO ? "" : level.name().toLowerCase(Locale.ROOT) + ": ")
                    + message
                    + (message.contains(cause) ? "" : ": " + cause));
        }
    }
}
