/** Turns values into the bytes of rows, in bounded blocks. The host uses it too. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.rows;

import org.jspecify.annotations.NullMarked;
