/** The collective write, measured beside its peers. Internal. */
@NullMarked
package io.github.camelmpi.bench.hdf5;

import org.jspecify.annotations.NullMarked;
