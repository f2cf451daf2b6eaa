/** Starts and stops the ranks and Camel around a command's work. Internal. */
@NullMarked
package io.github.camelmpi.cli.runner;

import org.jspecify.annotations.NullMarked;
