/** Reads how a pipeline's runs stand. Internal. */
@NullMarked
package io.github.camelmpi.pipeline.status;

import org.jspecify.annotations.NullMarked;
