/** Where things are in a weights file, and the names and sizes that it can hold. Internal. */
@NullMarked
package io.github.camelmpi.weights.format;

import org.jspecify.annotations.NullMarked;
