/** Decides which rank runs what, and what a death means for it. No threads and no I/O. Internal. */
@NullMarked
package io.github.camelmpi.world.schedule;

import org.jspecify.annotations.NullMarked;
