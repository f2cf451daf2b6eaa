package io.github.camelmpi.weights;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log about one export. */
final class LoggingListener implements ExportListener {

    private static final Logger LOG = LoggerFactory.getLogger(WeightsEndpoint.class);

    private long tenths;

    @Override
    public void starting(Forecast forecast) {
        LOG.info(
                "Writing {}: {} cells, {} rows by {} electrodes, {} bytes",
                forecast.file(),
                forecast.cells(),
                forecast.rows(),
                forecast.electrodes(),
                forecast.bytes());
    }

    @Override
    public void notice(String message) {
        LOG.warn(message);
    }

    @Override
    public synchronized void progressed(long rows, long totalRows) {
        if (10 * rows / totalRows > tenths) {
            tenths = 10 * rows / totalRows;
            LOG.info("Wrote {} of {} rows", rows, totalRows);
        }
    }
}
