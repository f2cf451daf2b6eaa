package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.util.List;
import org.apache.camel.builder.RouteBuilder;

/** Squares some numbers on the ranks when the application starts, saves them, and asks each rank who it is. */
public class Squares extends RouteBuilder {

    @Override
    public void configure() {
        from("timer:start?repeatCount=1&delay=0")
                .setBody(constant(List.of(1, 2, 3)))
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
