package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.api.InvalidInputException;
import java.util.Arrays;

/** What a cell's template puts in the place of its axon: two stubs of 30 µm, and perhaps 1,000 µm of myelin. */
public enum AxonRule {
    MYELIN(5, 5),
    STUB(5, 0),
    DELETED(1, 0);

    final int stubCompartments;
    final int myelinCompartments;

    AxonRule(int stubCompartments, int myelinCompartments) {
        this.stubCompartments = stubCompartments;
        this.myelinCompartments = myelinCompartments;
    }

    public static AxonRule named(String name) {
        return Arrays.stream(values())
                .filter(rule -> rule.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInputException("axon is \"" + name + "\", expected myelin, stub or deleted"));
    }
}
