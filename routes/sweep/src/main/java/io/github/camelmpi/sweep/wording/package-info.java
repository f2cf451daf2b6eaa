/** Words that the parts of a sweep share in their refusals. Internal. */
@NullMarked
package io.github.camelmpi.sweep.wording;

import org.jspecify.annotations.NullMarked;
