/** A real world and real links, with more ranks behind them than one machine can run. */
@NullMarked
package io.github.camelmpi.bench.simulation;

import org.jspecify.annotations.NullMarked;
