/** The append-only file of JSON lines from which work in a folder resumes after a kill. Internal. */
@NullMarked
package io.github.camelmpi.journal;

import org.jspecify.annotations.NullMarked;
