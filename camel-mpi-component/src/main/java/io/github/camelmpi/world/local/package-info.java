/** Ranks that live in the host's own process. Internal. */
@NullMarked
package io.github.camelmpi.world.local;

import org.jspecify.annotations.NullMarked;
