/** The collectives that only move data: broadcast, gather, scatter and all-to-all. Internal. */
@NullMarked
package io.github.camelmpi.collective.movement;

import org.jspecify.annotations.NullMarked;
