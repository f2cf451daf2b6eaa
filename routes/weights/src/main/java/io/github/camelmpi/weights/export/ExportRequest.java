package io.github.camelmpi.weights.export;

import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.sonata.Population;

/** What every rank is told about an export. */
public record ExportRequest(CircuitFile circuit, Population population, double minDistance) {}
