/** This machine's name and devices. Internal. */
@NullMarked
package io.github.camelmpi.support.machine;

import org.jspecify.annotations.NullMarked;
