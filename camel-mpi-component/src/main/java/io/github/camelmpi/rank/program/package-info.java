/** Programs as tasks: starting them, reading their results, and leaving none behind. Internal. */
@NullMarked
package io.github.camelmpi.rank.program;

import org.jspecify.annotations.NullMarked;
