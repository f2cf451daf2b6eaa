/** The collective write, as it runs on the ranks. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.write;

import org.jspecify.annotations.NullMarked;
