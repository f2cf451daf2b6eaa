package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.util.stream.IntStream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/** Integrates 4 / (1 + x²) from 0 to 1, one slice per task. */
public final class Pi extends RouteBuilder {

    private static final int SLICES = 100;
    private static final int STEPS_PER_SLICE = 100_000;

    public static void main(String[] arguments) throws Exception {
        Main main = new Main();
        main.configure().addRoutesBuilder(new Pi());
        System.exit(main.run(arguments));
    }

    @Override
    public void configure() {
        from("timer:once?repeatCount=1&delay=0")
                .setBody(exchange -> IntStream.range(0, SLICES))
                .to("mpi:scatter:slice?reduce=sum")
                .process(exchange ->
                        System.out.println("pi = " + exchange.getMessage().getBody()));
    }

    /** Runs on the ranks. */
    public static final class Slice implements Task<Integer, Double> {
        @Override
        public Double run(Integer slice, TaskContext context) {
            double width = 1.0 / SLICES / STEPS_PER_SLICE;
            double area = 0;
            for (int step = 0; step < STEPS_PER_SLICE; step++) {
                double x = (slice * STEPS_PER_SLICE + step + 0.5) * width;
                area += 4 / (1 + x * x) * width;
            }
            return area;
        }
    }
}
