package io.github.camelmpi.collective.movement;

import io.github.camelmpi.collective.messaging.ProcessGroup;

/**
 * Whose blocks go to whom in one operation.
 *
 * @param call the operation, with all that the members must have in common
 * @param source the one member that sends, or {@link #ALL}
 * @param destination the one member that receives, or {@link #ALL}
 * @param personalized whether a sender has a block for each member, rather than one for all its receivers
 */
public record MovementPattern(String call, int source, int destination, boolean personalized) {

    public static final int ALL = -1;

    public static MovementPattern broadcast(ProcessGroup group, int root, String what) {
        group.checkMember("root", root);
        return new MovementPattern("broadcast of " + what + " from " + root, root, ALL, false);
    }

    public static MovementPattern scatter(ProcessGroup group, int root, String what) {
        group.checkMember("root", root);
        return new MovementPattern("scatter of " + what + " from " + root, root, ALL, true);
    }

    public static MovementPattern gather(ProcessGroup group, int root, String what) {
        group.checkMember("root", root);
        return new MovementPattern("gather of " + what + " to " + root, ALL, root, false);
    }

    public static MovementPattern allGather(String call) {
        return new MovementPattern(call, ALL, ALL, false);
    }

    public static MovementPattern allToAll(String call) {
        return new MovementPattern(call, ALL, ALL, true);
    }

    public boolean sends(int member) {
        return source == ALL || source == member;
    }

    public boolean receives(int member) {
        return destination == ALL || destination == member;
    }

    public boolean isBroadcast() {
        return source != ALL && destination == ALL && !personalized;
    }

    /** Which of a sender's blocks is for the receiver. */
    int blockFor(int receiver) {
        return personalized ? receiver : 0;
    }
}
