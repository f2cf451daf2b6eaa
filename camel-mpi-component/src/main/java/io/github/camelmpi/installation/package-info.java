/** Finds the software that ranks need: MPI, Java and jhdf5. Internal. */
@NullMarked
package io.github.camelmpi.installation;

import org.jspecify.annotations.NullMarked;
