/** Bytes as they travel: little-endian values, written and read within limits. Internal. */
@NullMarked
package io.github.camelmpi.wire;

import org.jspecify.annotations.NullMarked;
