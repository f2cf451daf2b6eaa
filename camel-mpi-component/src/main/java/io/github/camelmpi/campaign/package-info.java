/** A scatter whose outcomes are journalled in a folder, from which it resumes. Internal. */
@NullMarked
package io.github.camelmpi.campaign;

import org.jspecify.annotations.NullMarked;
