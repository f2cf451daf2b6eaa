package io.github.camelmpi.examples.tuning;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One trial: fits a network to a surface by gradient descent with momentum. Each rank of the trial's group takes its
 * share of the points, and an all-reduce gives all of them the same gradient, so their networks stay identical.
 */
public final class Train implements Task<Train.Hyperparameters, Double> {

    public record Hyperparameters(double rate, double momentum, int hidden) {}

    static final String CHECKPOINT = "network.json";

    private static final int STEPS = 300;
    private static final int TRAINING_GRID = 12;
    private static final int VALIDATION_GRID = 7;

    private record Sample(double x, double y) {
        double target() {
            return Math.sin(2 * x) * y;
        }
    }

    @Override
    public Double run(Hyperparameters trial, TaskContext context) throws IOException {
        Communicator group = context.communicator();
        Network network = Network.initial(trial.hidden());
        double[] parameters = network.parameters();
        double[] velocity = new double[parameters.length];
        Sample[] share = share(TRAINING_GRID, group);
        for (int step = 0; step < STEPS; step++) {
            double[] gradient = new double[parameters.length];
            for (Sample sample : share) {
                network.addGradient(sample.x(), sample.y(), sample.target(), gradient);
            }
            group.inPlace().allReduce(DoubleBuffer.wrap(gradient), Reduction.sum());
            for (int i = 0; i < parameters.length; i++) {
                velocity[i] = trial.momentum() * velocity[i] + gradient[i] / (TRAINING_GRID * TRAINING_GRID);
                parameters[i] -= trial.rate() * velocity[i];
            }
        }
        if (group.rank() == 0) {
            Path folder = Path.of(Objects.requireNonNull(context.variables().get("trial_dir")));
            new ObjectMapper()
                    .writeValue(
                            Files.createDirectories(folder).resolve(CHECKPOINT).toFile(), network);
        }
        double squaredError = 0;
        for (Sample sample : share(VALIDATION_GRID, group)) {
            squaredError += Math.pow(network.predict(sample.x(), sample.y()) - sample.target(), 2);
        }
        return group.allReduce(squaredError, Reduction.sum()) / (VALIDATION_GRID * VALIDATION_GRID);
    }

    /** This rank's points of a square grid from -1 to 1. */
    private static Sample[] share(int side, Communicator group) {
        return IntStream.range(0, side * side)
                .filter(i -> i % group.size() == group.rank())
                .mapToObj(i -> new Sample(coordinate(i / side, side), coordinate(i % side, side)))
                .toArray(Sample[]::new);
    }

    private static double coordinate(int index, int side) {
        return 2.0 * index / (side - 1) - 1;
    }
}
