/** Starts programs' processes, serves their pipes, and leaves none behind. Internal. */
@NullMarked
package io.github.camelmpi.rank.program.process;

import org.jspecify.annotations.NullMarked;
