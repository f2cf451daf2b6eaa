package io.github.camelmpi.api;

/** An exchange's work was cancelled, by {@code mpi:cancel}. */
public class WorkCancelledException extends MpiException {

    public WorkCancelledException(String message) {
        super(message);
    }
}
