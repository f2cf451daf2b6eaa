package io.github.camelmpi.collective;

/**
 * Whose parcels go to whom in one operation.
 *
 * @param call the operation, with all that the members must have in common
 * @param source the one member that sends, or {@link #ALL}
 * @param destination the one member that receives, or {@link #ALL}
 * @param personal whether a sender has a parcel for each member, rather than one for all its receivers
 */
record Route(String call, int source, int destination, boolean personal) {

    static final int ALL = -1;

    static Route broadcast(Group group, int root, String what) {
        group.checkMember("root", root);
        return new Route("broadcast of " + what + " from " + root, root, ALL, false);
    }

    static Route scatter(Group group, int root, String what) {
        group.checkMember("root", root);
        return new Route("scatter of " + what + " from " + root, root, ALL, true);
    }

    static Route gather(Group group, int root, String what) {
        group.checkMember("root", root);
        return new Route("gather of " + what + " to " + root, ALL, root, false);
    }

    static Route allGather(String call) {
        return new Route(call, ALL, ALL, false);
    }

    static Route allToAll(String call) {
        return new Route(call, ALL, ALL, true);
    }

    boolean sends(int member) {
        return source == ALL || source == member;
    }

    boolean receives(int member) {
        return destination == ALL || destination == member;
    }

    boolean isBroadcast() {
        return source != ALL && destination == ALL && !personal;
    }

    /** Which of a sender's parcels is for the receiver. */
    int parcelFor(int receiver) {
        return personal ? receiver : 0;
    }
}
