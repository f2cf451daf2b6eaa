/** Flow control between the callers' threads and the world's: how much may be under way. Internal. */
@NullMarked
package io.github.camelmpi.world.flow;

import org.jspecify.annotations.NullMarked;
