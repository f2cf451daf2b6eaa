/** What several areas need and none owns. Internal. */
@NullMarked
package io.github.camelmpi.support;

import org.jspecify.annotations.NullMarked;
