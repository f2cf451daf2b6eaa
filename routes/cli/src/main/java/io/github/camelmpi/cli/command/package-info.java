/** A class for each command, which builds a route and runs it. Internal. */
@NullMarked
package io.github.camelmpi.cli.command;

import org.jspecify.annotations.NullMarked;
