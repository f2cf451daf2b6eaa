package io.github.camelmpi.collective.reduction;

import static io.github.camelmpi.collective.movement.MovementPattern.ALL;

import io.github.camelmpi.collective.messaging.ProcessGroup;

/**
 * Which members' values each member gets combined. It is always the first so many.
 *
 * @param root the one member that gets a result, or {@code ALL}
 * @param isExclusive whether a scan leaves out the member's own value
 */
public record ReductionScope(String name, int root, boolean isScan, boolean isExclusive) {

    public static final ReductionScope ALL_REDUCE = new ReductionScope("allReduce", ALL, false, false);
    public static final ReductionScope SCAN = new ReductionScope("scan", ALL, true, false);
    public static final ReductionScope EXCLUSIVE_SCAN = new ReductionScope("exclusiveScan", ALL, true, true);

    public static ReductionScope reduce(ProcessGroup group, int root) {
        group.checkMember("root", root);
        return new ReductionScope("reduce", root, false, false);
    }

    /** How many values make the member's result; 0 if it gets none. */
    public int count(int member, int size) {
        if (isScan) {
            return isExclusive ? member : member + 1;
        }
        return root == ALL || root == member ? size : 0;
    }

    String call(Object reduction, String what) {
        return name + " (" + reduction + ") of " + what + (root == ALL ? "" : " to " + root);
    }
}
