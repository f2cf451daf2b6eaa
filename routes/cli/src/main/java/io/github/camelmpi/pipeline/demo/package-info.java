/** The demo: places a probe in a small circuit by a sweep, then exports its weights. Internal. */
@NullMarked
package io.github.camelmpi.pipeline.demo;

import org.jspecify.annotations.NullMarked;
