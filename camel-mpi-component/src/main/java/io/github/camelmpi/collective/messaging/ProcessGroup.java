package io.github.camelmpi.collective.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.InvalidInputException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The members of a communicator, and the round with which each of their operations begins. A round has the same
 * pattern of messages whatever the operation, so members that make different calls still pair up, and learn of it.
 */
public final class ProcessGroup {

    /** What the members may contribute in all. A message carries half, about what MPI sends without a handshake. */
    private static final int ROUND_BYTES = 7000;

    private static final int MIN_INLINE_BYTES = 64;
    private static final int EMPTY_ENTRY_BYTES = 2 * Integer.BYTES;
    private static final byte[] NOTHING = {};

    private final MessageContext context;
    private final BulkTransfer bulk;
    private final String topic;
    private final String callSuffix;
    private final List<Integer> members;
    private final int rank;
    private boolean countsRounds = true;
    private long rounds;

    /**
     * @param topic keeps its messages apart from those of other groups
     * @param callSuffix follows a call's name in errors
     */
    public ProcessGroup(
            MessageContext context, BulkTransfer bulk, String topic, String callSuffix, List<Integer> members) {
        this.context = context;
        this.bulk = bulk;
        this.topic = topic;
        this.callSuffix = callSuffix;
        this.members = members;
        this.rank = members.indexOf(context.rank());
    }

    public BulkTransfer bulk() {
        return bulk;
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return members.size();
    }

    public List<Integer> members() {
        return members;
    }

    /** The world's number for a member. */
    public int inWorld(int member) {
        return members.get(member);
    }

    public void checkMember(String role, int member) {
        if (member < 0 || member >= size()) {
            throw new InvalidInputException(
                    "the " + role + " is " + member + callSuffix + ", expected 0 to " + (size() - 1));
        }
    }

    /** Two members, for one transfer from the first to the second. */
    public ProcessGroup pair(int source, int destination, int tag) {
        String pairTopic = "pair " + source + " " + destination + " " + tag + " " + topic;
        List<Integer> both = List.of(inWorld(source), inWorld(destination));
        ProcessGroup pair = new ProcessGroup(context, bulk, pairTopic, callSuffix, both);
        pair.countsRounds = false;
        return pair;
    }

    /** How much a member may put into a round. More goes in bulk. */
    public int inlineBytes() {
        return Math.max(MIN_INLINE_BYTES, ROUND_BYTES / size());
    }

    public void send(int destination, String subject, String call, byte[] body) {
        context.send(inWorld(destination), subject + " " + topic, call + callSuffix, body);
    }

    public byte[] receive(int source, String subject, String call) {
        return context.await(PendingReceive.pointToPoint(
                inWorld(source), subject + " " + topic, call + callSuffix, context.timeout()));
    }

    public void agree(String call) {
        agree(call, NOTHING);
    }

    /**
     * Waits for every member to make the same call, and returns what each contributed, in rank order.
     *
     * @param call the operation, with all that the members must have in common
     */
    public ByteBuffer[] agree(String call, byte[] contribution) {
        ByteBuffer entries = ByteBuffer.wrap(round(call, entry(call.getBytes(UTF_8), contribution), false));
        ByteBuffer[] calls = new ByteBuffer[size()];
        ByteBuffer[] contributions = new ByteBuffer[size()];
        boolean same = true;
        for (int i = 0; i < size(); i++) {
            int member = (rank + i) % size();
            calls[member] = next(entries);
            contributions[member] = next(entries);
            same &= calls[member].equals(calls[rank]);
        }
        if (!same) {
            String states = RanksByState.describe(
                    members,
                    member -> UTF_8.decode(calls[members.indexOf(member)]).toString());
            throw new CollectiveException("the members made different calls" + callSuffix + " (" + states + ")", false);
        }
        return contributions;
    }

    /**
     * Follows {@link #agree}, before steps that cannot be given up. A member may have left the agreement after the
     * others heard from it; nobody leaves this round of its own accord, so it returns on all members or on none.
     */
    public void commit(String call) {
        allSucceeded(call, true);
    }

    /** Follows committed steps: whether they went well on every member. Nobody leaves it early. */
    public boolean allSucceeded(String call, boolean succeeded) {
        byte[] failureFlag = succeeded ? NOTHING : new byte[1];
        return round(call, entry(NOTHING, failureFlag), true).length == EMPTY_ENTRY_BYTES * size();
    }

    /** After a commit, swaps a buffer with every other member: at step k, with the k-th after and before this one. */
    public void exchange(IntFunction<Buffer> out, IntFunction<Buffer> in) {
        for (int step = 1; step < size(); step++) {
            int to = (rank + step) % size();
            int from = (rank + size() - step) % size();
            bulk().sendReceive(out.apply(to), inWorld(to), in.apply(from), inWorld(from));
        }
    }

    private static byte[] entry(byte[] call, byte[] contribution) {
        return ByteBuffer.allocate(EMPTY_ENTRY_BYTES + call.length + contribution.length)
                .putInt(call.length)
                .put(call)
                .putInt(contribution.length)
                .put(contribution)
                .array();
    }

    /** Bruck's all-gather, in log2(size) steps. Returns the entries from this rank's onwards, wrapping around. */
    private byte[] round(String call, byte[] entry, boolean committed) {
        String where = callSuffix.isEmpty() ? call : call + callSuffix;
        byte[] entries = entry;
        for (int distance = 1; distance < size(); distance *= 2) {
            int wanted = size() - distance;
            context.post(
                    inWorld((rank + wanted) % size()), topic, wanted < distance ? first(entries, wanted) : entries);
            int source = inWorld((rank + distance) % size());
            byte[] more = context.await(
                    new PendingReceive(source, topic, where, members, rounds, context.timeout(), committed));
            int known = entries.length;
            entries = Arrays.copyOf(entries, known + more.length);
            System.arraycopy(more, 0, entries, known, more.length);
        }
        if (countsRounds) {
            context.completed(topic, ++rounds);
        }
        return entries;
    }

    private static byte[] first(byte[] entries, int count) {
        ByteBuffer reader = ByteBuffer.wrap(entries);
        for (int field = 0; field < 2 * count; field++) {
            next(reader);
        }
        return Arrays.copyOf(entries, reader.position());
    }

    private static ByteBuffer next(ByteBuffer entries) {
        int length = entries.getInt();
        ByteBuffer field = entries.slice(entries.position(), length);
        entries.position(entries.position() + length);
        return field;
    }
}
