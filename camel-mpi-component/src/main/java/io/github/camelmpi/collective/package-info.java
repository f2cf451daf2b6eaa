/** Typed collectives, reductions and the registry of communicators. Internal. */
@NullMarked
package io.github.camelmpi.collective;

import org.jspecify.annotations.NullMarked;
