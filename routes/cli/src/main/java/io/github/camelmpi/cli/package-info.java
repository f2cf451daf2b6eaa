/** The entry points of the command line. Internal. */
@NullMarked
package io.github.camelmpi.cli;

import org.jspecify.annotations.NullMarked;
