package io.github.camelmpi.api;

/** Work was cancelled: by {@code mpi:cancel}, through its world, or because its caller gave up. */
public class WorkCancelledException extends MpiException {

    public WorkCancelledException(String message) {
        super(message);
    }
}
