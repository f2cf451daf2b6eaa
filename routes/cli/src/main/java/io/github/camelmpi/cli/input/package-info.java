/** Reads the files that a command is given. Internal. */
@NullMarked
package io.github.camelmpi.cli.input;

import org.jspecify.annotations.NullMarked;
