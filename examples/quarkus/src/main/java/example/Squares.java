package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.List;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.event.CamelContextStartedEvent;

/** Squares some numbers on the ranks when the application starts, saves them, and asks each rank who it is. */
@ApplicationScoped
public class Squares extends RouteBuilder {

    void start(@Observes CamelContextStartedEvent started) {
        started.getContext().createProducerTemplate().sendBody("direct:squares", List.of(1, 2, 3));
    }

    @Override
    public void configure() {
        from("direct:squares")
                .to("mpi:scatter:square")
                .log("squares: ${body}")
                .to("mpi:write?file=squares.h5")
                .setBody(constant(""))
                .to("mpi:all:introduce")
                .log("ranks: ${body}");

        // This route is a task: it runs on the ranks, and not in the application.
        from("mpi:task:introduce").setBody(simple("rank ${header.CamelMpiRank} of ${header.CamelMpiSize}"));
    }

    /** Runs on the ranks. */
    public static final class Square implements Task<Long, Long> {
        @Override
        public Long run(Long number, TaskContext context) {
            return number * number;
        }
    }
}
