/** Routes from {@code mpi:task:}: found and set aside on the host, and run on the ranks. Internal. */
@NullMarked
package io.github.camelmpi.component.taskroute;

import org.jspecify.annotations.NullMarked;
