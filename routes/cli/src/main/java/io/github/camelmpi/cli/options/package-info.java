/** The options that several commands share. Internal. */
@NullMarked
package io.github.camelmpi.cli.options;

import org.jspecify.annotations.NullMarked;
