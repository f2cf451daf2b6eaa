/** Route templates that combine the stages, on a schedule or on arriving files. Public. */
@NullMarked
package io.github.camelmpi.pipeline;

import org.jspecify.annotations.NullMarked;
