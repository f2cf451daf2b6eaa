package io.github.camelmpi.campaign;

/** An element that is known to be bad. A campaign lists it among the failures, and runs nothing for it. */
public record RefusedInput(String reason) {}
