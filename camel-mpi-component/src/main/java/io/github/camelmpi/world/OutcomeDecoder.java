package io.github.camelmpi.world;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.frame.EncodedResults;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.Worker;

/** Decodes what a rank sent. That can take long, so it is done by the thread that delivers a result, not by the world's. */
final class OutcomeDecoder {

    /** The failures that it has decoded, but for cancellations. */
    final ErrorTally errors = new ErrorTally();

    Outcome decode(String task, Completion completion) {
        Outcome outcome = decodeUncounted(task, completion);
        if (outcome instanceof Outcome.Failure failure && !(failure.error() instanceof WorkCancelledException)) {
            errors.add(failure.reason());
        }
        return outcome;
    }

    /** The outcome at that place of several. */
    Outcome decode(String task, Completion.Successes run, int place) {
        try {
            int at = run.from() + place;
            EncodedResults frame = run.frame();
            return new Outcome.Success(
                    run.index() + place,
                    run.rank(),
                    run.host(),
                    run.attempt(),
                    frame.durationNanos(at),
                    Payloads.decode(frame.value(at)),
                    Headers.decode(frame.headers(at)));
        } catch (RuntimeException | OutOfMemoryError e) {
            return decode(task, run.answer(place));
        }
    }

    /** A result that has succeeded can be decoded only once. */
    static Outcome decodeUncounted(String task, Completion completion) {
        if (completion instanceof Completion.Aborted aborted) {
            Worker worker = aborted.worker();
            return new Outcome.Failure(
                    aborted.index(),
                    worker == null ? -1 : worker.id().rank(),
                    worker == null ? "" : worker.host(),
                    aborted.attempt(),
                    aborted.durationNanos(),
                    aborted.error());
        }
        Completion.Answer answer = (Completion.Answer) completion;
        int rank = answer.rank();
        String host = answer.host();
        Result result = answer.result();
        MpiException error;
        try {
            if (answer.succeeded()) {
                Outcome success = new Outcome.Success(
                        answer.index(),
                        rank,
                        host,
                        answer.attempt(),
                        result.durationNanos(),
                        Payloads.decode(result.value()),
                        Headers.decode(result.headers()));
                BufferPool.release(result.value());
                return success;
            }
            error = new TaskFailedException(task, rank, host, result.thrown());
        } catch (RuntimeException | OutOfMemoryError e) {
            error = new MpiException(
                    "the host cannot decode the result of task " + task + " on rank " + rank + " (" + host + "): " + e,
                    e);
        }
        return new Outcome.Failure(answer.index(), rank, host, answer.attempt(), result.durationNanos(), error);
    }
}
