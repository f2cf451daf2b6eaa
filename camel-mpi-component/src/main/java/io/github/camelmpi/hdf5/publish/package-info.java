/** Makes a finished file appear at its path, whole or not at all. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.publish;

import org.jspecify.annotations.NullMarked;
