/** The connection between the host and rank 0. Internal. */
@NullMarked
package io.github.camelmpi.wire.link;

import org.jspecify.annotations.NullMarked;
