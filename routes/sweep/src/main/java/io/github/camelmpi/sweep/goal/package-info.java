/** What makes a trial good, and which trials are the best. Internal. */
@NullMarked
package io.github.camelmpi.sweep.goal;

import org.jspecify.annotations.NullMarked;
