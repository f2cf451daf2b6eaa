package io.github.camelmpi.weights.export;

import io.github.camelmpi.weights.input.CircuitFile;
import io.github.camelmpi.weights.sonata.Population;

/** What every rank is told about an export. */
public record Export(CircuitFile circuit, Population population, double minDistance) {}
