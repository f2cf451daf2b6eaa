package io.github.camelmpi.weights.model;

/** The part of a cell that a compartment belongs to. The ordinal is its code in a weights file. */
public enum NeuriteType {
    SOMA,
    AXON,
    BASAL,
    APICAL,
    AXON_INITIAL_SEGMENT,
    NODE,
    MYELIN;

    private static final NeuriteType[] BY_CODE = values();

    /** The type with a code from 0 to 6. */
    public static NeuriteType ofCode(int code) {
        return BY_CODE[code];
    }
}
