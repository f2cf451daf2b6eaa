package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Direction;
import java.util.Arrays;
import java.util.Objects;

/** One trial's reports. A step that is not above the last replaces the reports from there on, as when a trial starts again. */
public final class RecordedCurve implements Curve {

    private long[] steps = new long[8];
    private double[] losses = new double[8];
    private int size;
    private long spent;

    /** 1 if its steps count from 0. */
    private int shift;

    public void add(long step, double loss) {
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
