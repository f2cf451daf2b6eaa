/** The messages between the host and the ranks, and their encoding. Internal. */
@NullMarked
package io.github.camelmpi.wire.frame;

import org.jspecify.annotations.NullMarked;
