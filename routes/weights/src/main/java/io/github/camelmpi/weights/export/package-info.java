/** An export's two halves: the host surveys the circuit, then each rank weighs its run of cells. Internal. */
@NullMarked
package io.github.camelmpi.weights.export;

import org.jspecify.annotations.NullMarked;
