/** The append-only record from which a sweep resumes. Internal. */
@NullMarked
package io.github.camelmpi.sweep.journal;

import org.jspecify.annotations.NullMarked;
