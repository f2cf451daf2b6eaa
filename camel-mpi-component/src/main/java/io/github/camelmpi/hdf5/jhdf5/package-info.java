/** The only code that uses jhdf5. It may be loaded apart, so it uses only public types of other packages. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.jhdf5;

import org.jspecify.annotations.NullMarked;
