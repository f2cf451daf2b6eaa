package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.world.WorldConfiguration;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** Finds the lowest point of a parabola, and leaves the trials and their report in the folder "out". */
public final class Minimise {

    private Minimise() {}

    public static void main(String[] arguments) throws Exception {
        WorldConfiguration world = new WorldConfiguration();
        world.setRanks(2);
        world.getTasks().put("parabola", Parabola.class.getName());
        SearchSpace space = SearchSpace.builder().uniformInt("x", -5, 5).build();
        SweepConfiguration sweep = SweepConfiguration.builder(space).trials(20).build();

        try (CamelContext context = new DefaultCamelContext()) {
            context.addComponent("mpi", new MpiComponent(world));
            context.start();
            SweepResult result = context.createProducerTemplate()
                    .requestBody("mpi-sweep:parabola?out=out", sweep, SweepResult.class);
            System.out.println(
                    "lowest at " + Objects.requireNonNull(result).best().parameters());
        }
    }

    /** A trial's parameters. */
    public record Point(int x) {}

    /** Runs on the ranks, and returns the loss. */
    public static final class Parabola implements Task<Point, Double> {
        @Override
        public Double run(Point point, TaskContext context) {
            return Math.pow(point.x() - 3, 2);
        }
    }
}
