/** Finds the task routes on the host, and the classes and files that ranks load them from. Internal. */
@NullMarked
package io.github.camelmpi.component.taskroute.discovery;

import org.jspecify.annotations.NullMarked;
