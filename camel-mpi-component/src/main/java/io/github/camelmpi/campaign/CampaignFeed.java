package io.github.camelmpi.campaign;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskDescription;
import io.github.camelmpi.world.TaskSpec;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The inputs that a campaign has yet to run. Those that its journal has are passed over, and marked as finished. */
final class CampaignFeed implements Iterator<@Nullable Object> {
    /** An input that has been handed to the world. */
    record Pending(int index, TaskKeys.Keyed keyed) {}

    private final Iterator<?> source;
    private final TaskDescription task;
    private final TaskKeys keys;
    private final CampaignJournal journal;
    private final CampaignInputs inputs;
    private final boolean retryFailed;

    /** By the place in the world's scatter. */
    private final Map<Long, Pending> pending = new ConcurrentHashMap<>();

    private long handedOver;
    private @Nullable Object next;
    private boolean hasNext;

    CampaignFeed(
            Iterator<?> source,
            TaskDescription task,
            TaskKeys keys,
            CampaignJournal journal,
            CampaignInputs inputs,
            boolean retryFailed) {
        this.source = source;
        this.task = task;
        this.keys = keys;
        this.journal = journal;
        this.inputs = inputs;
        this.retryFailed = retryFailed;
    }

    Optional<Pending> pending(long place) {
        return Optional.ofNullable(pending.get(place));
    }

    /** Tells the listener each input's own index, rather than its place among those that are left. */
    TaskSpec.ProgressListener renumbering(TaskSpec.ProgressListener listener) {
        return new TaskSpec.ProgressListener() {
            @Override
            public void progressed(int rank, long done, long total) {
                listener.progressed(rank, done, total);
            }

            @Override
            public void progressed(long place, int rank, long done, long total) {
                pending(place).ifPresent(input -> listener.progressed(input.index(), rank, done, total));
            }
        };
    }

    Pending remove(long place) {
        return requireNonNull(pending.remove(place));
    }

    @Override
    public boolean hasNext() {
        try {
            while (!hasNext && source.hasNext()) {
                take(source.next(), inputs.add());
            }
        } catch (IOException e) {
            throw Campaign.unusable(journal.path().resolveSibling(""), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MpiException("the campaign was interrupted", e);
        }
        if (!hasNext) {
            inputs.exhausted();
        }
        return hasNext;
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        hasNext = false;
        return next;
    }

    private void take(@Nullable Object input, int index) throws IOException {
        if (input instanceof RefusedInput refused) {
            TaskFailedException.Remote why =
                    new TaskFailedException.Remote(InvalidInputException.class.getName(), refused.reason(), "", true);
            refuse(index, refused, new TaskFailedException(task.name(), -1, "", why));
            return;
        }
        TaskKeys.Keyed keyed;
        try {
            keyed = keys.next(input);
        } catch (PayloadException e) {
            refuse(index, new RefusedInput(String.valueOf(e.getMessage())), e);
            return;
        }
        CampaignJournal.Stored stored = journal.find(keyed.key()).orElse(null);
        if (stored != null && !(stored.failed() && retryFailed)) {
            inputs.finished(
                    index,
                    stored.offset(),
                    stored.failed() ? Optional.of(journal.read(stored.offset()).error()) : Optional.empty(),
                    false);
        } else {
            if (stored != null) {
                inputs.retrying(index, stored.offset());
            }
            pending.put(handedOver++, new Pending(index, keyed));
            next = task.commandLine() == null ? input : Arrays.asList(task.name(), journal.run(), (long) index, input);
            hasNext = true;
        }
    }

    private void refuse(int index, RefusedInput refused, MpiException error) throws IOException {
        TaskKeys.Keyed keyed = keys.next(refused);
        Outcome failure = new Outcome.Failure(index, -1, "", 1, 0, error);
        long offset = journal.append(
                new FinishedTask(keyed.key(), journal.run(), keyed.shown(), failure, Instant.now(), true));
        inputs.finished(index, offset, Optional.of(refused.reason()), true);
    }
}
