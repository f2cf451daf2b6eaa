package io.github.camelmpi.api;

/** The members of a communicator did not complete an operation together. */
public class CollectiveException extends MpiException {

    private final boolean released;

    public CollectiveException(String message, boolean released) {
        super(message);
        this.released = released;
    }

    /** Whether this rank was only released because another failed; that one's error is the cause to report. */
    public boolean isReleased() {
        return released;
    }
}
