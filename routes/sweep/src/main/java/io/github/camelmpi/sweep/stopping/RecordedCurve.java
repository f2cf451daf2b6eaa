package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Direction;
import java.util.Arrays;
import java.util.Objects;

/**
 * One trial's reports. If it goes on from an earlier step, as when it starts again, the reports from there on are replaced.
 * A single look back, such as a line that names the best epoch, changes nothing.
 */
public final class RecordedCurve implements Curve {

    private long[] steps = new long[8];
    private double[] losses = new double[8];
    private int size;
    private long spent;

    /** 1 if its steps count from 0. */
    private int shift;

    /** The latest report, if it went back; else -1. */
    private long backStep = -1;

    private double backLoss;

    public void add(long step, double loss) {
        if (backStep >= 0 && step > backStep && step <= lastStep()) {
            put(backStep, backLoss);
        }
        backStep = step < lastStep() ? step : -1;
        backLoss = loss;
        if (backStep < 0) {
            put(step, loss);
        }
    }

    private void put(long step, double loss) {
        boolean repeated = size > 0 && step == lastStep();
        size = indexAt(step);
        shift = size > 0 ? shift : step == 0 ? 1 : 0;
        spent += repeated ? 0 : size == 0 ? step + shift : step - lastStep();
        if (size == steps.length) {
            steps = Arrays.copyOf(steps, 2 * size);
            losses = Arrays.copyOf(losses, 2 * size);
        }
        steps[size] = step;
        losses[size++] = loss;
    }

    /** How many steps the trial has run, in all its tries. */
    long spent() {
        return spent;
    }

    /** How many steps its latest try has done. */
    public static long stepsOf(Curve curve) {
        return curve.size() == 0 ? 0 : curve.lastStep() + (curve.step(0) == 0 ? 1 : 0);
    }

    /** As a {@link Pruner} sees it. */
    Curve forPruner(Direction direction) {
        return new Curve() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public long step(int index) {
                return RecordedCurve.this.step(index) + shift;
            }

            @Override
            public double loss(int index) {
                double loss = RecordedCurve.this.loss(index);
                return Double.isFinite(loss) ? direction.cost(loss) : Double.POSITIVE_INFINITY;
            }
        };
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long step(int index) {
        return steps[Objects.checkIndex(index, size)];
    }

    @Override
    public double loss(int index) {
        return losses[Objects.checkIndex(index, size)];
    }
}
