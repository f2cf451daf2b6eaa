/** What a sweep costs beyond its objective and its solver. Internal. */
@NullMarked
package io.github.camelmpi.bench.sweep;

import org.jspecify.annotations.NullMarked;
