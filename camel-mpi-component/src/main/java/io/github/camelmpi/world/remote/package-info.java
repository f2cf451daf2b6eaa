/** The host's side of jobs that it does not launch itself: through Slurm's queue, through ssh, or both. Internal. */
@NullMarked
package io.github.camelmpi.world.remote;

import org.jspecify.annotations.NullMarked;
