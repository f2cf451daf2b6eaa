package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.trial.Trial;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.service.ServiceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends finished trials to an endpoint, in order, on a thread of its own: a slow endpoint leaves no rank idle. */
final class TrialSender implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(TrialSender.class);

    private final Endpoint endpoint;
    private final BooleanSupplier stop;
    private final ProducerTemplate template;
    private final ExecutorService sender;

    TrialSender(CamelContext context, Endpoint endpoint, BooleanSupplier stop) {
        this.endpoint = endpoint;
        this.stop = stop;
        template = context.createProducerTemplate(1);
        // Unbounded, unlike Camel's default queue; the sweep holds these trials in any case.
        sender = Executors.newSingleThreadExecutor(
                work -> context.getExecutorServiceManager().newThread("MpiSweepTrials", work));
    }

    /** Sets the headers that describe a trial. */
    static void describe(Trial trial, Message message) {
        message.setHeader(SweepHeaders.TRIAL, trial.number());
        message.setHeader(SweepHeaders.STATUS, trial.status().label());
        if (trial.succeeded()) {
            message.setHeader(SweepHeaders.LOSS, trial.loss());
        }
    }

    void send(Trial trial) {
        sender.execute(() -> {
            Exchange sent = template.send(endpoint, exchange -> {
                exchange.getMessage().setBody(trial);
                describe(trial, exchange.getMessage());
            });
            if (sent.getException() != null) {
                LOG.warn("Trial {} was not delivered to {}", trial.number(), endpoint, sent.getException());
            }
        });
    }

    /** Waits until every trial has been sent, unless the sweep is told to stop. */
    @Override
    public void close() {
        sender.shutdown();
        try {
            boolean sent;
            do {
                sent = sender.awaitTermination(500, TimeUnit.MILLISECONDS);
            } while (!sent && !stop.getAsBoolean());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            sender.shutdownNow();
            ServiceHelper.stopService(template);
        }
    }
}
