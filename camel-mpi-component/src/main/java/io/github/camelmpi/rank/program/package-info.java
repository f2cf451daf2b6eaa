/** Programs as tasks: what they are given, and how their results are found. Internal. */
@NullMarked
package io.github.camelmpi.rank.program;

import org.jspecify.annotations.NullMarked;
