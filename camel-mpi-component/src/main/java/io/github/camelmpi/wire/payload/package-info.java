/** Encodes inputs, results and headers, and binds them to declared types. Internal. */
@NullMarked
package io.github.camelmpi.wire.payload;

import org.jspecify.annotations.NullMarked;
