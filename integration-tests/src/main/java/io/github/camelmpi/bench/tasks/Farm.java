package io.github.camelmpi.bench.tasks;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.bench.Bench;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/** A Camel context whose {@code mpi} component has the default settings, and the timed work that suites share. */
final class Farm implements AutoCloseable {

    private static final int IN_FLIGHT = 1_024;
    private static final int LARGE_BYTES = 64 << 20;

    /** Uses that many microseconds of its own thread's CPU time, so time lost to other threads shows as waste. */
    static final class Burn implements Task<Integer, Integer> {
        private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

        @Override
        public Integer run(Integer micros, TaskContext context) {
            long end = threads.getCurrentThreadCpuTime() + 1_000L * micros;
            while (threads.getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
            return micros;
        }
    }

    /** Sleeps for that many milliseconds. */
    static final class Nap implements Task<Integer, Integer> {
        @Override
        public Integer run(Integer millis, TaskContext context) throws InterruptedException {
            Thread.sleep(millis);
            return millis;
        }
    }

    private final CamelContext context = new DefaultCamelContext();
    private final MpiComponent component;
    private final ProducerTemplate template;

    /** Kept between rounds, so that collecting them is not timed with the scatter. */
    private List<Integer> inputs = List.of();

    Farm(int ranks) {
        this(ranks, ranks);
    }

    Farm(int ranks, int ranksPerJob) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(ranks);
        configuration.setRanksPerJob(ranksPerJob);
        configuration.setTasks(Map.of("burn", Burn.class.getName(), "nap", Nap.class.getName()));
        component = new MpiComponent(configuration);
        context.addComponent("mpi", component);
        context.start();
        template = context.createProducerTemplate();
        world().start();
    }

    World world() {
        return component.world();
    }

    ProducerTemplate template() {
        return template;
    }

    List<ProcessHandle> ranks() {
        return world().status().ranks().stream()
                .map(rank -> ProcessHandle.of(rank.pid()).orElseThrow())
                .toList();
    }

    /** Tasks per second, one exchange each. */
    double submitRate(int tasks) throws Exception {
        Endpoint endpoint = context.getEndpoint("mpi:submit:echo");
        Semaphore room = new Semaphore(IN_FLIGHT);
        LongAdder right = new LongAdder();
        try (AsyncProducer producer = endpoint.createAsyncProducer()) {
            producer.start();
            long start = System.nanoTime();
            for (int task = 0; task < tasks; task++) {
                room.acquire();
                Integer input = task;
                Exchange exchange = endpoint.createExchange();
                exchange.getMessage().setBody(input);
                producer.process(exchange, sameThread -> {
                    right.add(
                            !exchange.isFailed()
                                            && input.equals(
                                                    exchange.getMessage().getBody())
                                    ? 1
                                    : 0);
                    room.release();
                });
            }
            room.acquire(IN_FLIGHT);
            double seconds = Bench.secondsSince(start);
            Bench.check(right.sum() == tasks, right + " of " + tasks + " echoes");
            return tasks / seconds;
        }
    }

    /** Elements per second. */
    double scatterRate(int elements) {
        if (inputs.size() != elements) {
            inputs = IntStream.range(0, elements).boxed().toList();
        }
        long start = System.nanoTime();
        Object results = template.requestBody("mpi:scatter:echo", inputs);
        double seconds = Bench.secondsSince(start);
        Bench.check(inputs.equals(results), "the scattered echoes");
        return elements / seconds;
    }

    /** In MB/s; the median of that many. */
    double largeEchoRate(int trips) {
        double[] input =
                IntStream.range(0, LARGE_BYTES / Double.BYTES).asDoubleStream().toArray();
        double[] rates = new double[trips];
        for (int trip = 0; trip < rates.length; trip++) {
            long start = System.nanoTime();
            Object echo = template.requestBody("mpi:submit:echo", input);
            rates[trip] = LARGE_BYTES / 1e6 / Bench.secondsSince(start);
            Bench.check(Arrays.equals(input, (double[]) echo), "the large echo");
        }
        Arrays.sort(rates);
        return rates[rates.length / 2];
    }

    /** The largest among the ranks, of that field of their status. */
    double residentMib(String field) {
        return ranks().stream()
                .mapToDouble(rank -> (double) Bench.statusMib(rank.pid(), field))
                .max()
                .orElseThrow();
    }

    @Override
    public void close() {
        context.stop();
    }
}
