/** Frames and the encoding of payloads. Internal. */
@NullMarked
package io.github.camelmpi.wire;

import org.jspecify.annotations.NullMarked;
