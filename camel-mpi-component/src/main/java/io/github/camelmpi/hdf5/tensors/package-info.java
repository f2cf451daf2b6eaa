/** Finds the tensors in safetensors and NumPy files, and reads their bytes. Nothing is unpickled. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.tensors;

import org.jspecify.annotations.NullMarked;
