/** What people read in a sweep's folder: trials.csv, best.json and report.html. Internal. */
@NullMarked
package io.github.camelmpi.sweep.report;

import org.jspecify.annotations.NullMarked;
