/** The world's own thread: it launches the ranks, holds the link and watches for deaths. Internal. */
@NullMarked
package io.github.camelmpi.world.supervise;

import org.jspecify.annotations.NullMarked;
