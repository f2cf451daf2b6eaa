/** Untyped JSON on Jackson's streaming layer. Internal. */
@NullMarked
package io.github.camelmpi.support.json;

import org.jspecify.annotations.NullMarked;
