/** The parts of a report and of a table of results that sweeps and campaigns share. Internal. */
@NullMarked
package io.github.camelmpi.report;

import org.jspecify.annotations.NullMarked;
