/** Measures the task farm. Internal. */
@NullMarked
package io.github.camelmpi.bench.tasks;

import org.jspecify.annotations.NullMarked;
