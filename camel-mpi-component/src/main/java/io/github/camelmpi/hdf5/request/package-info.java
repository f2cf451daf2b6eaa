/** What the host and the ranks exchange for a read or a write, in payloads and in staged files. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.request;

import org.jspecify.annotations.NullMarked;
