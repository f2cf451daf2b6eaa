/** Ranks as threads of one JVM, without MPI. Internal. */
@NullMarked
package io.github.camelmpi.transport.threads;

import org.jspecify.annotations.NullMarked;
