package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.world.TaskSpec;

/**
 * What the tickets of one {@link TaskSpec} share.
 *
 * @param call the spec as ranks get it
 * @param retries the spec's, or else the world's
 */
public record Order(TaskSpec spec, TaskDescriptor call, int retries, Pace pace) {}
