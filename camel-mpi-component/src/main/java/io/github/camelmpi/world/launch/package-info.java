/** Starts the ranks as a job, and ends it. Internal. */
@NullMarked
package io.github.camelmpi.world.launch;

import org.jspecify.annotations.NullMarked;
