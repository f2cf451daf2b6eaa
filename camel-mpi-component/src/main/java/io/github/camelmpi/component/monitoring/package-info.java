/** A world's health check and meters. Internal. */
@NullMarked
package io.github.camelmpi.component.monitoring;

import org.jspecify.annotations.NullMarked;
