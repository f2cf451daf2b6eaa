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

    final CollectiveRuntime runtime;
    private final AsyncOperations async;
    final MessageContext context;
    private final Communicator communicator;
    private final Communicators communicators;
    /** The same on every member, in the same order, since they open and close files together. */
    final List<SharedFile> openFiles = new ArrayList<>();

    private final Lock order = new ReentrantLock();
    private boolean left;

    CollectiveSession(CollectiveRuntime runtime, long id, List<Integer> members) {
        this.runtime = runtime;
        this.async = new AsyncOperations(runtime.asyncThread);
        this.context = new MessageContext(
                runtime.dispatcher,
                id,
                runtime.channel.rank(),
                members,
                runtime.timeout,
                runtime.probeAfter,
                async::blocksWholeRank);
        this.communicator = newCommunicator("all", "", members);
        this.communicators = new CommunicatorRegistry(this, members);
    }

    /** The ranks that run the task. */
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
                async.drain();
                context.exit("");
            } catch (CollectiveException interrupted) {
                fail(interrupted);
            }
        } else {
            fail(failure);
        }
        closeAbandonedFiles();
        context.finish();
    }

    Communicator newCommunicator(String topic, String callSuffix, List<Integer> members) {
        return new GroupCommunicator(this, new ProcessGroup(context, runtime.bulk, topic, callSuffix, members));
    }

    /** Runs an operation after the asynchronous ones that were started before it. */
    <T extends @Nullable Object> T inOrder(Supplier<T> operation) {
        return exitOnFailure(() -> {
            async.drain();
            boolean alone = order.tryLock();
            if (!alone) {
                // The other thread may be in a transfer that the members count on, so it has to finish or give up
                // first.
                context.stop(overlap());
                order.lock();
            }
            try {
                if (!alone) {
                    context.exit(overlap());
                }
                context.checkOpen();
                return operation.get();
            } finally {
                order.unlock();
            }
        });
    }

    private String overlap() {
        return "two threads of rank " + runtime.channel.rank()
                + " called collectives at once, so their order is unknown: call them from one thread, or use async";
    }

    void runInOrder(Runnable operation) {
        inOrder(() -> {
            operation.run();
            return this;
        });
    }

    /** Runs an operation. If it throws, this rank is out of step with the others, and exits. */
    <T extends @Nullable Object> T exitOnFailure(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        }
    }

    <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> operations) {
        context.checkOpen();
        return async.submit(() -> exitOnFailure(operations));
    }

    private void fail(Throwable failure) {
        String cause = "rank " + runtime.channel.rank() + " failed: "
                + (failure instanceof MpiException ? failure.getMessage() : failure);
        // An asynchronous operation may be in a transfer that the others count on, which it must finish before this
        // rank exits.
        context.stop(cause);
        async.drainStopped();
        context.exit(cause);
    }

    /** Closing blocks inside MPI until every member closes too, so first wait for them in a way that is idle. */
    private void closeAbandonedFiles() {
        if (!openFiles.isEmpty()) {
            context.awaitExits();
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
