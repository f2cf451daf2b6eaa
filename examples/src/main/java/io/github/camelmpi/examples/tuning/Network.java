package io.github.camelmpi.examples.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A network with two inputs, one hidden layer of tanh units and one output. Its parameters lie in one array, so that
 * one all-reduce carries a whole gradient: two weights for each unit, then the units' biases, then the output weights.
 */
record Network(int hidden, double[] parameters) {

    record Tensor(String name, long[] shape, double[] values) {}

    /** The same on every rank. */
    static Network initial(int hidden) {
        return new Network(
                hidden, new SplittableRandom(1).doubles(4L * hidden, -1, 1).toArray());
    }

    double predict(double x, double y) {
        double output = 0;
        for (int unit = 0; unit < hidden; unit++) {
            output += parameters[3 * hidden + unit] * activation(unit, x, y);
        }
        return output;
    }

    /** Adds the gradient of half the squared error at one point. */
    void addGradient(double x, double y, double target, double[] gradient) {
        double error = predict(x, y) - target;
        for (int unit = 0; unit < hidden; unit++) {
            double activation = activation(unit, x, y);
            double slope = error * parameters[3 * hidden + unit] * (1 - activation * activation);
            gradient[2 * unit] += slope * x;
            gradient[2 * unit + 1] += slope * y;
            gradient[2 * hidden + unit] += slope;
            gradient[3 * hidden + unit] += error * activation;
        }
    }

    List<Tensor> tensors() {
        return List.of(
                new Tensor("hidden/weight", new long[] {hidden, 2}, Arrays.copyOfRange(parameters, 0, 2 * hidden)),
                new Tensor("hidden/bias", new long[] {hidden}, Arrays.copyOfRange(parameters, 2 * hidden, 3 * hidden)),
                new Tensor(
                        "output/weight", new long[] {hidden}, Arrays.copyOfRange(parameters, 3 * hidden, 4 * hidden)));
    }

    private double activation(int unit, double x, double y) {
        return Math.tanh(parameters[2 * unit] * x + parameters[2 * unit + 1] * y + parameters[2 * hidden + unit]);
    }
}
