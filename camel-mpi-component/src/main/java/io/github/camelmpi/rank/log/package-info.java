/** Carries a rank's log records over its standard error to the host. Internal. */
@NullMarked
package io.github.camelmpi.rank.log;

import org.jspecify.annotations.NullMarked;
