/** The callers' side of a world: futures, scatters and back-pressure. Internal. */
@NullMarked
package io.github.camelmpi.world.host;

import org.jspecify.annotations.NullMarked;
