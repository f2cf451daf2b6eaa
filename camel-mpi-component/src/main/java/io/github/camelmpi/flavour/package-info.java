/** All that is particular to one MPI, apart from the calls in {@code transport}: finding it, its launcher's flags and messages, and its variables. Internal. */
@NullMarked
package io.github.camelmpi.flavour;

import org.jspecify.annotations.NullMarked;
