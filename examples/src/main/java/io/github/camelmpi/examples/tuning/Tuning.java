package io.github.camelmpi.examples.tuning;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/** Runs trials of two ranks each on four ranks, then writes the best network to {@code network.h5} in a folder. */
public final class Tuning extends RouteBuilder {

    private final Path out;

    private Tuning(Path out) {
        this.out = out;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println(
                run(Path.of(arguments.length > 0 ? arguments[0] : "tuning")).path());
    }

    static WriteResult run(Path out) throws IOException {
        Main camel = new Main();
        camel.addProperty("camel.component.mpi.ranks", "4");
        camel.addProperty("camel.component.mpi.tasks[train]", Train.class.getName());
        camel.addProperty("camel.component.mpi.tasks[exportTensors]", ExportTensors.class.getName());
        camel.configure().addRoutesBuilder(new Tuning(out));
        SearchSpace space = SearchSpace.builder()
                .logUniform("rate", 0.001, 0.3)
                .uniform("momentum", 0.5, 0.95)
                .uniformInt("hidden", 2, 16)
                .build();
        camel.start();
        try (ProducerTemplate producer = camel.getCamelContext().createProducerTemplate()) {
            SweepConfiguration sweep =
                    SweepConfiguration.builder(space).trials(16).seed(1).build();
            return Objects.requireNonNull(producer.requestBody("direct:tune", sweep, WriteResult.class));
        } finally {
            camel.stop();
        }
    }

    @Override
    public void configure() {
        from("direct:tune")
                .toF("mpi-sweep:train?ranksPerTask=2&out=RAW(%s)", out)
                .process(exchange -> exchange.getMessage()
                        .setBody(tensorsOfWinner(exchange.getMessage().getMandatoryBody(SweepResult.class))))
                .toF("mpi:write:exportTensors?file=RAW(%s)", out.resolve("network.h5"));
    }

    private WriteInput tensorsOfWinner(SweepResult sweep) throws IOException {
        Path checkpoint = out.resolve(Trial.directory(sweep.best().number())).resolve(Train.CHECKPOINT);
        Network winner = new ObjectMapper().readValue(checkpoint.toFile(), Network.class);
        return WriteInput.of(winner.tensors()).withCommon(sweep.best().loss());
    }
}
