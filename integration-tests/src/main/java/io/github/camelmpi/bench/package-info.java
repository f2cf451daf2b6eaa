/** The benchmark that {@code bin/bench} runs. Internal. */
@NullMarked
package io.github.camelmpi.bench;

import org.jspecify.annotations.NullMarked;
