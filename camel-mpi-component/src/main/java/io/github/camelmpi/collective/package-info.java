/** Communicators and parallel files, as a rank hands them to its tasks. The algorithms are in the subpackages. Internal. */
@NullMarked
package io.github.camelmpi.collective;

import org.jspecify.annotations.NullMarked;
