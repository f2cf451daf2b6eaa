package io.github.camelmpi.rank.log;

import io.github.camelmpi.wire.log.LogRecord;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The logging of a rank's JVM. The launcher selects it with {@code -Dslf4j.provider}, so the application's own logging
 * is never started on a rank, where it would open the host's log files a second time. It is not a registered service.
 */
public final class RankLogProvider implements SLF4JServiceProvider {

    private final Level lowest = Level.valueOf(System.getProperty(LogRecord.LEVEL_PROPERTY, "INFO"));
    private final PrintStream out = System.err;
    private final Map<String, Logger> loggers = new ConcurrentHashMap<>();
    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter context = new BasicMDCAdapter();

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> loggers.computeIfAbsent(name, key -> new RankLogger(key, lowest, out));
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {
        // The fields are all there is.
    }
}
