package io.github.camelmpi.collective.reduction;

import io.github.camelmpi.collective.messaging.ProcessGroup;

/** Which members' values each member gets combined. It is always the first so many. */
public record ReductionScope(Kind kind, int root) {

    enum Kind {
        ALL,
        ROOT,
        UP_TO,
        BEFORE
    }

    public static final ReductionScope ALL_REDUCE = new ReductionScope(Kind.ALL, 0);
    public static final ReductionScope SCAN = new ReductionScope(Kind.UP_TO, 0);
    public static final ReductionScope EXCLUSIVE_SCAN = new ReductionScope(Kind.BEFORE, 0);

    public static ReductionScope reduce(ProcessGroup group, int root) {
        group.checkMember("root", root);
        return new ReductionScope(Kind.ROOT, root);
    }

    /** How many values make the member's result; 0 if it gets none. */
    public int count(int member, int size) {
        return switch (kind) {
            case ALL -> size;
            case ROOT -> member == root ? size : 0;
            case UP_TO -> member + 1;
            case BEFORE -> member;
        };
    }

    boolean isScan() {
        return kind == Kind.UP_TO || kind == Kind.BEFORE;
    }

    String call(Object reduction, String what) {
        return switch (kind) {
            case ALL -> "allReduce (" + reduction + ") of " + what;
            case ROOT -> "reduce (" + reduction + ") of " + what + " to " + root;
            case UP_TO -> "scan (" + reduction + ") of " + what;
            case BEFORE -> "exclusiveScan (" + reduction + ") of " + what;
        };
    }
}
