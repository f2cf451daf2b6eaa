package io.github.camelmpi.component;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.world.TaskSpec;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends tasks' progress to an endpoint, in order, on a thread of its own. If the endpoint lags, the oldest is dropped. */
final class ProgressSender extends ServiceSupport {
    private static final Logger LOG = LoggerFactory.getLogger(ProgressSender.class);
    private static final int MOST_WAITING = 1000;

    private final CamelContext context;
    private final String uri;
    private final AtomicBoolean warned = new AtomicBoolean();
    private @Nullable ProducerTemplate template;
    private volatile @Nullable ExecutorService sender;

    ProgressSender(CamelContext context, String uri) {
        this.context = context;
        this.uri = uri;
    }

    @Override
    protected void doStart() {
        template = context.createProducerTemplate(1);
        template.setDefaultEndpoint(context.getEndpoint(uri));
        sender = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MOST_WAITING),
                work -> context.getExecutorServiceManager().newThread("MpiProgress", work),
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    @Override
    protected void doStop() {
        Optional.ofNullable(sender).ifPresent(ExecutorService::shutdownNow);
        ServiceHelper.stopService(template);
    }

    TaskSpec.ProgressListener listener(String task, String exchangeId, @Nullable String key) {
        return new TaskSpec.ProgressListener() {
            @Override
            public void progressed(int rank, long done, long total) {
                progressed(0, rank, done, total);
            }

            @Override
            public void progressed(long index, int rank, long done, long total) {
                Optional.ofNullable(sender)
                        .ifPresent(thread -> thread.execute(
                                () -> send(new TaskProgress(task, exchangeId, key, index, rank, done, total))));
            }
        };
    }

    private void send(TaskProgress progress) {
        Exchange sent =
                requireNonNull(template).send(exchange -> exchange.getMessage().setBody(progress));
        if (sent.getException() != null && !warned.getAndSet(true)) {
            LOG.warn("Progress was not delivered to {}; further failures are not logged", uri, sent.getException());
        }
    }
}
