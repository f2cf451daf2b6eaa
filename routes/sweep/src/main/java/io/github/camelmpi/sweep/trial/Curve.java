package io.github.camelmpi.sweep.trial;

/** A trial's learning curve: its reports, by rising step. */
public interface Curve {

    /** The number of reports. */
    int size();

    long step(int index);

    double loss(int index);

    /** The last step, or 0 without reports. */
    default long lastStep() {
        return size() == 0 ? 0 : step(size() - 1);
    }

    /** The last loss, or NaN without reports. */
    default double lastLoss() {
        return size() == 0 ? Double.NaN : loss(size() - 1);
    }

    /** The index of the first report at or after a step; {@link #size} if the curve does not get so far. */
    default int indexAt(long step) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (step(middle) < step) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The loss of that report, or NaN. */
    default double lossAt(long step) {
        int index = indexAt(step);
        return index == size() ? Double.NaN : loss(index);
    }
}
