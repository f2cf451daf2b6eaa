/** Between exchanges and tasks: bodies, headers and results. Internal. */
@NullMarked
package io.github.camelmpi.component.exchange;

import org.jspecify.annotations.NullMarked;
