/** One rank's steps through a collective write, from its task's declarations to its rows. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.write;

import org.jspecify.annotations.NullMarked;
