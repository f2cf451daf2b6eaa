/** Joins what the ranks declare into one file, and finds each rank's offsets in it. The first rank does this. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.layout;

import org.jspecify.annotations.NullMarked;
