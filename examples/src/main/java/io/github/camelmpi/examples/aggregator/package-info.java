/** Collects many exchanges into HDF5 files with Camel's aggregator. An example. */
@NullMarked
package io.github.camelmpi.examples.aggregator;

import org.jspecify.annotations.NullMarked;
