/** What runs in a rank. Internal. */
@NullMarked
package io.github.camelmpi.rank;

import org.jspecify.annotations.NullMarked;
