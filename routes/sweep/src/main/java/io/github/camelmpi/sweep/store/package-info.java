/** A sweep's folder, and the entries of the journal from which it resumes. Internal. */
@NullMarked
package io.github.camelmpi.sweep.store;

import org.jspecify.annotations.NullMarked;
