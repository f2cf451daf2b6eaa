/** Decides which worker runs which task, and what a lost job means for it. No threads and no I/O. Internal. */
@NullMarked
package io.github.camelmpi.world.schedule;

import org.jspecify.annotations.NullMarked;
