package io.github.camelmpi.api;

/** A task threw on a rank. The exception itself stays there; its class name, message and stack trace come as text. */
public class TaskFailedException extends MpiException {

    /**
     * What was thrown.
     *
     * @param type its class name, which is never loaded
     * @param message its message
     * @param trace its stack trace, with causes
     * @param invalidInput whether it was an {@link InvalidInputException}
     */
    public record Remote(String type, String message, String trace, boolean invalidInput) {}

    private final String task;
    private final int rank;
    private final String host;
    private final Remote remote;

    public TaskFailedException(String task, int rank, String host, Remote remote) {
        super(
                "task " + task + " failed on rank " + rank + " (" + host + "): " + describe(remote),
                new RemoteTrace("on rank " + rank + " (" + host + "):\n" + remote.trace()));
        this.task = task;
        this.rank = rank;
        this.host = host;
        this.remote = remote;
    }

    private static String describe(Remote remote) {
        boolean speaksForItself =
                remote.invalidInput() || remote.type().matches("io\\.github\\.camelmpi\\.(api|rank)\\..*");
        if (remote.message().isEmpty()) {
            return remote.type();
        }
        return speaksForItself ? remote.message() : remote.type() + ": " + remote.message();
    }

    public String task() {
        return task;
    }

    public int rank() {
        return rank;
    }

    public String host() {
        return host;
    }

    public Remote remote() {
        return remote;
    }

    /** What went wrong: the message, without the task, the rank and the host. */
    public String reason() {
        return describe(remote);
    }

    /** Whether what was thrown is a {@link StoppedBySignalException}. */
    @Internal
    public boolean stoppedBySignal() {
        return remote.type().equals(StoppedBySignalException.class.getName());
    }

    /** Puts the rank's stack trace where loggers print causes. */
    private static final class RemoteTrace extends Exception {
        RemoteTrace(String text) {
            super(text, null, false, false);
        }
    }
}
