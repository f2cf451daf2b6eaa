package io.github.camelmpi.examples.aggregator;

import java.time.Instant;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Readings arrive one per exchange. The aggregator collects each sensor's into a list, and {@code mpi:write} turns the
 * list into a dated file with the datasets {@code at}, {@code sensor}, {@code celsius} and {@code alarm}.
 *
 * <p>Usage: {@code SensorArchive [FOLDER]}
 */
public final class SensorArchive extends RouteBuilder {

    /** One row of the archive. */
    public record Reading(Instant at, String sensor, float celsius, boolean alarm) {}

    private static final int READINGS_PER_FILE = 500;

    private final String folder;

    private SensorArchive(String folder) {
        this.folder = folder;
    }

    @Override
    public void configure() {
        from("direct:readings")
                .setHeader("sensor", simple("${body.sensor}"))
                .aggregate(header("sensor"), AggregationStrategies.groupedBody())
                .completionSize(READINGS_PER_FILE)
                .completionTimeout(30_000)
                // Without this, Camel stops without waiting for the last files.
                .completeAllOnStop()
                .to("mpi:write?directory=RAW(" + folder + ")&textWidth=16&fileExist=Fail"
                        + "&file=${header.sensor}/${date:now:yyyyMMdd-HHmmss.SSS}-${exchangeId}.h5")
                .log("wrote ${header.CamelMpiFile}");
    }

    public static void main(String[] args) throws Exception {
        try (CamelContext context = new DefaultCamelContext()) {
            context.addRoutes(new SensorArchive(args.length > 0 ? args[0] : "archive"));
            context.start();
            ProducerTemplate sensors = context.createProducerTemplate();
            for (int i = 0; i < READINGS_PER_FILE; i++) {
                float celsius = 20 + i / 8f;
                sensors.sendBody("direct:readings", new Reading(Instant.now(), "inlet", celsius, celsius > 80));
                sensors.sendBody("direct:readings", new Reading(Instant.now(), "outlet", celsius + 5, celsius > 75));
            }
        }
    }
}
