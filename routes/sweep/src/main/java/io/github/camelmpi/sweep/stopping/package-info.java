/** Learning curves, and the pruners that stop trials by them. Internal. */
@NullMarked
package io.github.camelmpi.sweep.stopping;

import org.jspecify.annotations.NullMarked;
