package io.github.camelmpi.sweep;

/** Why a sweep that ran to its end stopped. */
public enum Ending {
    TRIALS("all trials are done"),
    EXHAUSTED("every point has been tried"),
    TIME_BUDGET("the time budget is spent"),
    TARGET_LOSS("the target loss is reached"),
    STEP_BUDGET("the step budget is spent");

    private final String description;

    Ending(String description) {
        this.description = description;
    }

    /** The reason in a few words. */
    public String description() {
        return description;
    }
}
