package io.github.camelmpi.sweep.space;

import java.util.Locale;

/** How a parameter's values are spread. */
public enum Domain {
    /** Evenly between two bounds, both included. */
    UNIFORM,
    /** Evenly in the logarithm between two positive bounds, both included. */
    LOGUNIFORM,
    /** Centred between two bounds, with σ a sixth of their distance, and never outside them. */
    NORMAL,
    /** One of a list of choices, which have no order. */
    CATEGORICAL;

    /** The name in a configuration file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
