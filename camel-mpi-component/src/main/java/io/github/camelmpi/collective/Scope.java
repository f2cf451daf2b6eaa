package io.github.camelmpi.collective;

/** Which members' values each member gets combined. It is always the first so many. */
record Scope(Kind kind, int root) {

    enum Kind {
        ALL,
        ROOT,
        UP_TO,
        BEFORE
    }

    static final Scope ALL_REDUCE = new Scope(Kind.ALL, 0);
    static final Scope SCAN = new Scope(Kind.UP_TO, 0);
    static final Scope EXCLUSIVE_SCAN = new Scope(Kind.BEFORE, 0);

    static Scope reduce(Group group, int root) {
        group.checkMember("root", root);
        return new Scope(Kind.ROOT, root);
    }

    /** How many values make the member's result; 0 if it gets none. */
    int count(int member, int size) {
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
