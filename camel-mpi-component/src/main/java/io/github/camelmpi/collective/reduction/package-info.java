/** The collectives that compute: reductions and scans. Internal. */
@NullMarked
package io.github.camelmpi.collective.reduction;

import org.jspecify.annotations.NullMarked;
