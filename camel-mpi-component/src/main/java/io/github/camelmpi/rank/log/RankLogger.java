package io.github.camelmpi.rank.log;

import io.github.camelmpi.wire.log.LogRecord;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Writes records for the host to log. */
final class RankLogger extends LegacyAbstractLogger {

    private final Level lowest;
    private final transient PrintStream out;
    private final transient RankMdc context;

    RankLogger(String name, Level lowest, PrintStream out, RankMdc context) {
        this.context = context;
        this.name = name;
        this.lowest = lowest;
        this.out = out;
    }

    @Override
    public boolean isTraceEnabled() {
        return sends(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return sends(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return sends(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return sends(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }

    private boolean sends(Level level) {
        return level.toInt() >= lowest.toInt();
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            @Nullable String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        StringWriter text = new StringWriter().append(MessageFormatter.basicArrayFormat(pattern, arguments));
        if (failure != null) {
            failure.printStackTrace(new PrintWriter(text.append('\n')));
        }
        // One print, so that two threads' records never mix.
        out.print(String.join(
                        "\n",
                        new LogRecord(level, name, text.toString().stripTrailing(), context.getCopyOfContextMap())
                                .toLines())
                + "\n");
        out.flush();
    }
}
