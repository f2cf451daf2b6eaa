package io.github.camelmpi.wire;

/** One try of one task, with its encoded input. */
public record Assignment(long id, int attempt, Call call, Slice input) {}
