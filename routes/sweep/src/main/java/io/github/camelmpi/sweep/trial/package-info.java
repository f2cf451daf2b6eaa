/** A sweep's finished trials, as values. Public. */
@NullMarked
package io.github.camelmpi.sweep.trial;

import org.jspecify.annotations.NullMarked;
