package io.github.camelmpi.cli.terminal;

import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The command line's log, on standard error. Routes, tasks and programs are heard from level INFO, and libraries from
 * WARN. A stack trace needs {@code --verbose}.
 */
public final class LogProvider implements SLF4JServiceProvider {

    /** What ranks print, and the examples, speak for the user. */
    private static final List<String> HEARD = List.of("io.github.camelmpi.rank.output", "io.github.camelmpi.examples.");

    private static volatile boolean verbose;

    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter diagnostics = new NOPMDCAdapter();

    /** Call it before anything asks for a logger. */
    public static void configure(boolean verbose) {
        LogProvider.verbose = verbose;
        System.setProperty("slf4j.provider", LogProvider.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    static boolean verbose() {
        return verbose;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return Log::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return diagnostics;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}

    private static final class Log extends LegacyAbstractLogger {
        private final Level threshold;

        Log(String name) {
            this.name = name;
            boolean ours =
                    name.startsWith("io.github.camelmpi.") && HEARD.stream().noneMatch(name::startsWith);
            boolean library = name.startsWith("org.apache.camel.") || name.startsWith("org.quartz.");
            if (verbose) {
                threshold = ours ? Level.DEBUG : Level.INFO;
            } else {
                threshold = ours || library ? Level.WARN : Level.INFO;
            }
        }

        private boolean shows(Level level) {
            // Work that a signal cuts short complains, and none of that is news.
            return level.toInt() >= threshold.toInt() && (verbose || !SignalHandler.received());
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                @Nullable String pattern,
                Object @Nullable [] arguments,
                @Nullable Throwable error) {
            String message = String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments));
            if (verbose) {
                System.err.println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + level
                        + " " + name + ": " + message);
                if (error != null) {
                    error.printStackTrace();
                }
                return;
            }
            // Camel's error handler appends a table of steps, and a heading for the trace.
            message = message.split("\\R+(Message History|Stacktrace\\R)", 2)[0];
            String cause = error == null ? "" : ErrorMessages.describe(error);
            System.err.println((level == Level.INFO ? "" : level.name().toLowerCase(Locale.ROOT) + ": ")
                    + message
                    + (message.contains(cause) ? "" : ": " + cause));
        }

        @Override
        protected @Nullable String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return shows(Level.DEBUG);
        }

        @Override
        public boolean isInfoEnabled() {
            return shows(Level.INFO);
        }

        @Override
        public boolean isWarnEnabled() {
            return shows(Level.WARN);
        }

        @Override
        public boolean isErrorEnabled() {
            return shows(Level.ERROR);
        }
    }
}
