package io.github.camelmpi.weights.inspect;

import java.util.ArrayList;
import java.util.List;

/**
 * What a weights file was compared with shows.
 *
 * @param findings what agrees, and what could not be compared
 * @param problems what differs
 */
public record Comparison(List<String> findings, List<String> problems) {

    /** @param tolerance the relative difference up to which two weights agree */
    public record Request(String file, String other, double tolerance) {}

    static Comparison empty() {
        return new Comparison(new ArrayList<>(), new ArrayList<>());
    }
}
