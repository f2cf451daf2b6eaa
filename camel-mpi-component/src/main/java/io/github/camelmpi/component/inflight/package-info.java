/** Exchanges that wait for the ranks: back-pressure, cancellation, and the threads that resume routing. Internal. */
@NullMarked
package io.github.camelmpi.component.inflight;

import org.jspecify.annotations.NullMarked;
