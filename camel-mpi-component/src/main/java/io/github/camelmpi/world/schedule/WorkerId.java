package io.github.camelmpi.world.schedule;

/**
 * One rank of one job. A job's number is never used again, so a rank that was launched again is another worker.
 *
 * @param rank its number in the world
 */
public record WorkerId(int job, int rank) {}
