/** MPI through java.lang.foreign, for an MPI without Java bindings. It needs Java 22. Internal. */
@NullMarked
package io.github.camelmpi.transport.foreign;

import org.jspecify.annotations.NullMarked;
