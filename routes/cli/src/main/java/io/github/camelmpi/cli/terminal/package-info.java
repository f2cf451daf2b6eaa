/** What the process shows and hears: results, progress, the log, errors and signals. Internal. */
@NullMarked
package io.github.camelmpi.cli.terminal;

import org.jspecify.annotations.NullMarked;
