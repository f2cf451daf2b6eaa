package io.github.camelmpi.rank.log;

import io.github.camelmpi.wire.log.LogRecord;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.spi.MDCAdapter;

/**
 * The logging of a rank's JVM. The launcher selects it with {@code -Dslf4j.provider}, so the application's own logging
 * is never started on a rank, where it would open the host's log files a second time. It is not a registered service.
 */
public final class RankLogProvider extends NOP_FallbackServiceProvider {

    private final Level lowest = Level.valueOf(System.getProperty(LogRecord.LEVEL_PROPERTY, "INFO"));
    private final PrintStream out = System.err;
    private final Map<String, Logger> loggers = new ConcurrentHashMap<>();
    private final RankMdc context = new RankMdc();

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> loggers.computeIfAbsent(name, key -> new RankLogger(key, levelOf(key), out, context));
    }

    /** The HDF Group's bindings announce at INFO that they have loaded. */
    private Level levelOf(String logger) {
        return lowest == Level.INFO && logger.startsWith("hdf.hdf5lib.") ? Level.WARN : lowest;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }
}
