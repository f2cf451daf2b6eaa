/** The {@code mpi:} endpoint and its producers. Internal. */
@NullMarked
package io.github.camelmpi.component.endpoint;

import org.jspecify.annotations.NullMarked;
