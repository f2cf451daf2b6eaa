package io.github.camelmpi.sweep;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.testing.Scripted;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps of a scripted objective on four embedded ranks, or with {@code mpiComponent=solo} on one. */
abstract class SweepFixture {

    static final String LINE = "hyperparameter: {x: {domain: uniform, data: [0, 1]}}\nsolver: random\n";

    @TempDir
    Path out;

    final List<String> notices = new CopyOnWriteArrayList<>();
    final MpiComponent mpi = Scripted.onRanks(4);
    CamelContext context;
    ProducerTemplate template;

    @BeforeEach
    void start() {
        Scripted.does((point, task) -> point.get("x"));
        mpi.getConfiguration().getCommunicators().put("upper", "2-3");
        context = new DefaultCamelContext();
        context.addComponent("mpi", mpi);
        context.addComponent("solo", Scripted.onRanks(1));
        context.getRegistry().bind("notices", new SweepListener() {
            @Override
            public void progressed(SweepProgress progress) {}

            @Override
            public void notice(String message) {
                notices.add(message);
            }
        });
        context.start();
        template = context.createProducerTemplate();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    SweepResult sweep(String options, Object body) {
        try {
            return template.requestBody("mpi-sweep:score?listener=#notices&" + options, body, SweepResult.class);
        } catch (CamelExecutionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    /** A sweep on one rank with a fixed seed, in the test's folder. */
    SweepResult alone(String options, String configuration) {
        return sweep("mpiComponent=solo&seed=1&out=" + out + (options.isEmpty() ? "" : "&" + options), configuration);
    }

    static double number(Map<String, Object> values, String name) {
        return ((Number) values.get(name)).doubleValue();
    }
}
