/** Benchmarks of the collectives. Internal. */
@NullMarked
package io.github.camelmpi.bench.collective;

import org.jspecify.annotations.NullMarked;
