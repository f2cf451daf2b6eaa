/** Checksums of a run's inputs, taken on the host or on a rank. */
@NullMarked
package io.github.camelmpi.pipeline.checksum;

import org.jspecify.annotations.NullMarked;
