package io.github.camelmpi.collective;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Communicators;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.collective.messaging.MessageContext;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.SharedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One rank's part in one run of a task. Its communicators carry this run's traffic only, so whatever goes wrong with
 * them ends with the run.
 */
public final class CollectiveSession {

    private static final Logger LOG = LoggerFactory.getLogger(CollectiveSession.class);

    private final CollectiveRuntime.Shared shared;
    private final AsyncOperations lane;
    private final MessageContext conversation;
    private final Communicator communicator;
    private final Communicators communicators;
    private final List<SharedFile> openFiles = new ArrayList<>();
    private final Lock turn = new ReentrantLock();
    private boolean left;

    CollectiveSession(CollectiveRuntime.Shared shared, long id, List<Integer> members) {
        this.shared = shared;
        this.lane = new AsyncOperations(shared.lane());
        this.conversation = new MessageContext(
                shared.mailbox(), id, shared.channel().rank(), members, shared.timeout(), lane::blocksWholeRank);
        this.communicator = newCommunicator("all", "", members);
        this.communicators = new CommunicatorRegistry(this, members);
    }

    /** The ranks that run the work. */
    public Communicator communicator() {
        return communicator;
    }

    /** The world's named communicators. */
    public Communicators communicators() {
        return communicators;
    }

    /**
     * Ends this rank's part, and releases the members that wait or will wait for it. Asynchronous operations finish
     * first, unless the task failed.
     *
     * @param failure what the task threw, or null if it returned
     */
    public void leave(@Nullable Throwable failure) {
        if (left) {
            return;
        }
        left = true;
        if (failure == null) {
            try {
                lane.drain();
                conversation.depart("");
            } catch (CollectiveException interrupted) {
                fail(interrupted);
            }
        } else {
            fail(failure);
        }
        closeAbandonedFiles();
        conversation.finish();
    }

    Communicator newCommunicator(String topic, String place, List<Integer> members) {
        return new GroupCommunicator(this, new ProcessGroup(conversation, shared.bulk(), topic, place, members));
    }

    CollectiveRuntime.Shared shared() {
        return shared;
    }

    MessageContext conversation() {
        return conversation;
    }

    /** The same on every member, in the same order, since they open and close files together. */
    List<SharedFile> openFiles() {
        return openFiles;
    }

    /** Runs an operation after the asynchronous ones that were started before it. */
    <T extends @Nullable Object> T inTurn(Supplier<T> operation) {
        return atOnce(() -> {
            lane.drain();
            boolean alone = turn.tryLock();
            if (!alone) {
                // The other thread may be in a transfer that the members count on, so it has to finish or give up
                // first.
                conversation.stop(overlap());
                turn.lock();
            }
            try {
                if (!alone) {
                    conversation.depart(overlap());
                }
                conversation.checkOpen();
                return operation.get();
            } finally {
                turn.unlock();
            }
        });
    }

    private String overlap() {
        return "two threads of rank " + shared.channel().rank()
                + " called collectives at once, so their order is unknown: call them from one thread, or use async";
    }

    void runInTurn(Runnable operation) {
        inTurn(() -> {
            operation.run();
            return this;
        });
    }

    /** Runs an operation. If it throws, this rank is out of step with the others, and departs. */
    <T extends @Nullable Object> T atOnce(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        }
    }

    <T extends @Nullable Object> CompletableFuture<T> later(Supplier<T> operations) {
        conversation.checkOpen();
        return lane.submit(() -> atOnce(operations));
    }

    private void fail(Throwable failure) {
        String cause = "rank " + shared.channel().rank() + " failed: "
                + (failure instanceof MpiException ? failure.getMessage() : failure);
        // The lane may be in a transfer that the others count on, which it must finish before this rank departs.
        conversation.stop(cause);
        lane.drainStopped();
        conversation.depart(cause);
    }

    /** Closing blocks inside MPI until every member closes too, so first wait for them in a way that is idle. */
    private void closeAbandonedFiles() {
        if (!openFiles.isEmpty()) {
            conversation.awaitDepartures();
        }
        for (SharedFile file : openFiles) {
            try {
                file.close();
            } catch (MpiException e) {
                LOG.warn("cannot close a file that its task left open", e);
            }
        }
    }
}
