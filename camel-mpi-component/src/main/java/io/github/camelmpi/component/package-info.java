/** The {@code mpi:} component. Public; its subpackages are internal. */
@NullMarked
package io.github.camelmpi.component;

import org.jspecify.annotations.NullMarked;
