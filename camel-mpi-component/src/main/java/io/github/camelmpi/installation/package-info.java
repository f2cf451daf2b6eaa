/** Finds what a machine has: Open MPI, Java, jhdf5, programs and devices. Internal. */
@NullMarked
package io.github.camelmpi.installation;

import org.jspecify.annotations.NullMarked;
