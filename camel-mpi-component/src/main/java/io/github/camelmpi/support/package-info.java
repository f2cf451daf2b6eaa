/** What several areas need and none owns: locked folders, durations, and text that is safe to show. Internal. */
@NullMarked
package io.github.camelmpi.support;

import org.jspecify.annotations.NullMarked;
