package io.github.camelmpi.collective.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.transport.Channel;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * A rank's letters to and from other ranks. Letters are copied, and taken in whether or not anybody wants them, so a
 * wait for one can be given up at any moment and leave nothing pending in MPI. Any thread may call it.
 */
public final class MessageDispatcher {

    private static final int TAG = 1;
    private static final int POOLED_BYTES = 8192;
    private static final int POOL_SIZE = 32;

    private record Transit(ByteBuffer letter, int peer, Channel.Request request) {}

    private final Channel channel;
    private final Deque<ByteBuffer> pool = new ArrayDeque<>();
    private final Deque<Transit> outgoing = new ArrayDeque<>();
    private final Deque<Transit> incoming = new ArrayDeque<>();
    private final Map<Long, ReceiveQueue> byWork = new HashMap<>();

    public MessageDispatcher(Channel channel) {
        this.channel = channel;
    }

    /** The letters of a piece of work, which may start to arrive before this rank has begun it. */
    synchronized ReceiveQueue of(long work) {
        return byWork.computeIfAbsent(work, id -> new ReceiveQueue());
    }

    synchronized void post(long work, int destination, String topic, byte[] body) {
        byte[] heading = topic.getBytes(UTF_8);
        ByteBuffer letter = take(Math.addExact(Long.BYTES + Integer.BYTES + heading.length, body.length));
        letter.putLong(work).putInt(heading.length).put(heading).put(body).flip();
        Channel.Request request = channel.send(letter, destination, TAG);
        if (request.test()) {
            recycle(letter);
        } else {
            outgoing.add(new Transit(letter, destination, request));
        }
    }

    /** Files the letters that have arrived. Never blocks. */
    public synchronized void poll() {
        if (!outgoing.isEmpty()) {
            outgoing.removeIf(this::isSent);
        }
        while (true) {
            // Filing in order of arrival keeps a rank's departure behind its other letters.
            while (!incoming.isEmpty() && incoming.getFirst().request().test()) {
                file(incoming.removeFirst());
            }
            Channel.Envelope envelope = channel.probe(Channel.ANY_SOURCE, TAG);
            if (envelope == null) {
                return;
            }
            ByteBuffer letter = take(envelope.bytes());
            incoming.add(new Transit(letter, envelope.source(), channel.receive(letter, envelope.source(), TAG)));
        }
    }

    /** How many bytes the destination has yet to take in. */
    synchronized long backlog(int destination) {
        long bytes = 0;
        for (Transit transit : outgoing) {
            bytes += transit.peer() == destination ? transit.letter().capacity() : 0;
        }
        return bytes;
    }

    /** Discards the work's letters, now and until the last of the other members has departed. */
    synchronized void finish(long work, int otherMembers) {
        of(work).finish(otherMembers);
        forgetIfOver(work);
    }

    /** Whether no letter is under way or still to come. */
    public synchronized boolean isQuiet() {
        return outgoing.isEmpty() && incoming.isEmpty() && byWork.isEmpty();
    }

    private boolean isSent(Transit transit) {
        boolean sent = transit.request().test();
        if (sent) {
            recycle(transit.letter());
        }
        return sent;
    }

    private void file(Transit transit) {
        ByteBuffer letter = transit.letter();
        long work = letter.getLong();
        byte[] heading = new byte[letter.getInt()];
        letter.get(heading);
        byte[] body = new byte[letter.remaining()];
        letter.get(body);
        recycle(letter);
        of(work).file(transit.peer(), new String(heading, UTF_8), body);
        forgetIfOver(work);
    }

    private void forgetIfOver(long work) {
        if (of(work).isOver()) {
            byWork.remove(work);
        }
    }

    private ByteBuffer take(int bytes) {
        ByteBuffer letter = bytes > POOLED_BYTES || pool.isEmpty()
                ? ByteBuffer.allocateDirect(Math.max(bytes, POOLED_BYTES))
                : pool.pop();
        return letter.clear().limit(bytes);
    }

    private void recycle(ByteBuffer letter) {
        if (letter.capacity() == POOLED_BYTES && pool.size() < POOL_SIZE) {
            pool.push(letter);
        }
    }
}
