package io.github.camelmpi.it.weights;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.weights.sonata.SonataWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A user's own weights: cell n has n + 1 rows of (n, row / divisor). The cells are dealt round-robin. */
public final class RoundRobinWeights implements WriteTask<Object> {

    public record Input(long[] ids, double divisor) {}

    @Override
    public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
        Input input = share.common(Input.class);
        Communicator ranks = context.communicator();
        long[] mine = IntStream.range(0, input.ids().length)
                .filter(i -> i % ranks.size() == ranks.rank())
                .mapToLong(i -> input.ids()[i])
                .toArray();
        Population population =
                Population.of("own", List.of(Electrode.of("a", Point.ORIGIN), Electrode.of("b", new Point(0, 0, 20))));
        SonataWriter writer = SonataWriter.declare(population, mine, Hdf5Layout.UNKNOWN_ROWS, layout, context);
        return () -> {
            for (long id : mine) {
                double[][] rows = new double[(int) id + 1][];
                Arrays.setAll(rows, row -> new double[] {id, row / input.divisor()});
                writer.cell(id, rows);
            }
            return writer.finish();
        };
    }
}
