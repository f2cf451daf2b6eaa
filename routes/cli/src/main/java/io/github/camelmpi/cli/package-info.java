/** The command line: each command builds a route and runs it. Internal. */
@NullMarked
package io.github.camelmpi.cli;

import org.jspecify.annotations.NullMarked;
