package io.github.camelmpi.collective.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.transport.Channel;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Sends a rank's messages, and sorts those that arrive by run. Messages are copied, and received eagerly, so a
 * wait for one can be given up at any moment and leave nothing pending in MPI. Any thread may call it.
 */
public final class MessageDispatcher {

    private static final int TAG = 1;
    private static final int POOLED_BYTES = 8192;
    private static final int POOL_SIZE = 32;

    private record Transfer(ByteBuffer message, int peer, Channel.Request request) {}

    private final Channel channel;
    private final Deque<ByteBuffer> pool = new ArrayDeque<>();
    private final Deque<Transfer> outgoing = new ArrayDeque<>();
    private final Deque<Transfer> incoming = new ArrayDeque<>();
    private final Map<Long, ReceiveQueue> byRun = new HashMap<>();

    public MessageDispatcher(Channel channel) {
        this.channel = channel;
    }

    /** The messages of a run, which may start to arrive before this rank has begun it. */
    synchronized ReceiveQueue of(long runId) {
        return byRun.computeIfAbsent(runId, id -> new ReceiveQueue());
    }

    synchronized void post(long runId, int destination, String topic, byte[] body) {
        byte[] topicBytes = topic.getBytes(UTF_8);
        ByteBuffer message = take(Math.addExact(Long.BYTES + Integer.BYTES + topicBytes.length, body.length));
        message.putLong(runId)
                .putInt(topicBytes.length)
                .put(topicBytes)
                .put(body)
                .flip();
        Channel.Request request = channel.send(message, destination, TAG);
        if (request.test()) {
            recycle(message);
        } else {
            outgoing.add(new Transfer(message, destination, request));
        }
    }

    /** Queues the messages that have arrived. Never blocks. */
    public synchronized void poll() {
        if (!outgoing.isEmpty()) {
            outgoing.removeIf(this::isSent);
        }
        while (true) {
            // Queuing in order of arrival keeps a rank's exit behind its other messages.
            while (!incoming.isEmpty() && incoming.getFirst().request().test()) {
                enqueue(incoming.removeFirst());
            }
            Channel.Envelope envelope = channel.probe(Channel.ANY_SOURCE, TAG);
            if (envelope == null) {
                return;
            }
            ByteBuffer message = take(envelope.bytes());
            incoming.add(new Transfer(message, envelope.source(), channel.receive(message, envelope.source(), TAG)));
        }
    }

    /** How many bytes the destination has yet to take in. */
    synchronized long backlog(int destination) {
        long bytes = 0;
        for (Transfer transfer : outgoing) {
            bytes += transfer.peer() == destination ? transfer.message().capacity() : 0;
        }
        return bytes;
    }

    /** Discards the run's messages, now and until the last of the other members has exited. */
    synchronized void finish(long runId, int otherMembers) {
        of(runId).finish(otherMembers);
        forgetIfOver(runId);
    }

    /** Whether no message is under way or still to come. */
    public synchronized boolean isDrained() {
        return outgoing.isEmpty() && incoming.isEmpty() && byRun.isEmpty();
    }

    private boolean isSent(Transfer transfer) {
        boolean sent = transfer.request().test();
        if (sent) {
            recycle(transfer.message());
        }
        return sent;
    }

    private void enqueue(Transfer transfer) {
        ByteBuffer message = transfer.message();
        long runId = message.getLong();
        byte[] topicBytes = new byte[message.getInt()];
        message.get(topicBytes);
        byte[] body = new byte[message.remaining()];
        message.get(body);
        recycle(message);
        of(runId).enqueue(transfer.peer(), new String(topicBytes, UTF_8), body);
        forgetIfOver(runId);
    }

    private void forgetIfOver(long runId) {
        if (of(runId).isOver()) {
            byRun.remove(runId);
        }
    }

    private ByteBuffer take(int bytes) {
        ByteBuffer message = bytes > POOLED_BYTES || pool.isEmpty()
                ? ByteBuffer.allocateDirect(Math.max(bytes, POOLED_BYTES))
                : pool.pop();
        return message.clear().limit(bytes);
    }

    private void recycle(ByteBuffer message) {
        if (message.capacity() == POOLED_BYTES && pool.size() < POOL_SIZE) {
            pool.push(message);
        }
    }
}
