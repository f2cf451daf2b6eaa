package io.github.camelmpi.wire.frame;

import java.util.List;

/**
 * What a rank brings to tasks that ask for cores and devices.
 *
 * @param node what the batch system calls its machine
 * @param batchJob the batch job that it runs in, or empty. Each has devices of its own.
 * @param core the one that stands for this rank, or -1 if the system does not tell
 * @param devices all that its machine gives the world
 */
public record RankHardware(String node, String batchJob, int core, List<String> devices) {}
