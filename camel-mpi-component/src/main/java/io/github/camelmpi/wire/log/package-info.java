/** A rank's log records, as they travel to the host over its standard error. Internal. */
@NullMarked
package io.github.camelmpi.wire.log;

import org.jspecify.annotations.NullMarked;
