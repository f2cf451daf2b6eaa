/** A narrow interface over MPI, on direct buffers. Internal. */
@NullMarked
package io.github.camelmpi.transport;

import org.jspecify.annotations.NullMarked;
