package io.github.camelmpi.weights.model;

/** A cell in its place in the circuit. */
public record Cell(long id, Compartments compartments) {}
